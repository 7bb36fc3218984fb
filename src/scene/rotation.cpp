#include "scene/rotation.hpp"

#include <cmath>
#include <cstdint>
#include <numbers>

#include <glm/geometric.hpp>

namespace wavereel {
namespace {

struct SineAndCosine {
    float sine = 0;
    float cosine = 1;
};

SineAndCosine turnBy(double degrees) {
    if (degrees == 0) return {};
    const auto quarters = static_cast<int64_t>(degrees / 90 + (degrees < 0 ? -0.5 : 0.5));
    const auto rest = static_cast<float>((degrees - 90 * static_cast<double>(quarters)) * (std::numbers::pi / 180));
    const float sine = std::sin(rest);
    const float cosine = std::cos(rest);
    switch (quarters & 3) {
        case 0: return {sine, cosine};
        case 1: return {cosine, -sine};
        case 2: return {-sine, -cosine};
        default: return {-cosine, sine};
    }
}

}  // namespace

glm::mat3 rotationFromEuler(const glm::dvec3& degrees) {
    const auto [sx, cx] = turnBy(degrees.x);
    const auto [sy, cy] = turnBy(degrees.y);
    const auto [sz, cz] = turnBy(degrees.z);
    // Ry x Rx x Rz, by columns.
    return {glm::vec3(cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz),
            glm::vec3(sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz), glm::vec3(sy * cx, -sx, cy * cx)};
}

glm::mat3 rotationLookingAlong(const glm::dvec3& forward) {
    const double length = glm::length(forward);
    if (length == 0) return glm::mat3(1);
    const glm::dvec3 ahead = forward / length;
    const double level = std::sqrt(ahead.x * ahead.x + ahead.z * ahead.z);
    // Within rounding of the vertical, what is left of the heading is noise.
    const glm::dvec3 right = level < 1e-6 ? glm::dvec3(1, 0, 0) : glm::dvec3(ahead.z, 0, -ahead.x) / level;
    return {glm::vec3(right), glm::vec3(glm::cross(ahead, right)), glm::vec3(ahead)};
}

}  // namespace wavereel
