#include "assets/model.hpp"

#include <algorithm>
#include <cmath>

namespace wavereel {

size_t Model::triangleCount() const {
    size_t count = 0;
    for (const ModelPart& part : parts) count += part.mesh->triangleCount();
    return count;
}

glm::vec3 originFor(const Bounds& bounds) {
    if (bounds.empty()) return glm::vec3(0);
    const glm::dvec3 size = glm::dvec3(bounds.high) - glm::dvec3(bounds.low);
    const glm::dvec3 center = glm::dvec3(bounds.low) + 0.5 * size;
    const double extent = std::max({size.x, size.y, size.z});
    // From there on, floats are a 2000th of the extent apart, or 4 mm. Under twice the extent there is little to gain.
    const double far = std::max(std::min(4096 * extent, 32768.0), 2 * extent);
    glm::vec3 origin(0);
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(center[axis]) > far) origin[axis] = static_cast<float>(center[axis]);
    }
    return origin;
}

}  // namespace wavereel
