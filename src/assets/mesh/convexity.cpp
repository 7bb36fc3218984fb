#include "assets/mesh/convexity.hpp"

namespace wavereel {

bool isConvex(const Mesh& mesh) {
    constexpr size_t mostTests = 1 << 25;
    if (mesh.triangleCount() * mesh.positions.size() > mostTests) return false;
    const float size = glm::length(mesh.bounds.size());
    bool anyInFront = false;
    bool anyBehind = false;
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const glm::vec3& a = mesh.positions[mesh.indices[first]];
        const glm::vec3 normal =
            glm::cross(mesh.positions[mesh.indices[first + 1]] - a, mesh.positions[mesh.indices[first + 2]] - a);
        // The second term excuses a triangle with no area, whose normal is all rounding.
        const float rounding = size * (1e-4f * glm::length(normal) + 1e-7f * size * size);
        for (const glm::vec3& position : mesh.positions) {
            const float height = glm::dot(normal, position - a);
            anyInFront |= height > rounding;
            anyBehind |= height < -rounding;
        }
        if (anyInFront && anyBehind) return false;
    }
    return true;
}

}  // namespace wavereel
