#include "scene/evaluation/rotation.hpp"

#include <cmath>
#include <cstdint>
#include <numbers>

#include <glm/geometric.hpp>

namespace wavereel {
namespace {

template <class Real>
struct SineAndCosine {
    Real sine = 0;
    Real cosine = 1;
};

template <class Real>
SineAndCosine<Real> turnBy(double degrees) {
    if (degrees == 0) return {};
    const auto quarters = static_cast<int64_t>(degrees / 90 + (degrees < 0 ? -0.5 : 0.5));
    const auto rest = static_cast<Real>((degrees - 90 * static_cast<double>(quarters)) * (std::numbers::pi / 180));
    const Real sine = std::sin(rest);
    const Real cosine = std::cos(rest);
    switch (quarters & 3) {
        case 0: return {sine, cosine};
        case 1: return {cosine, -sine};
        case 2: return {-sine, -cosine};
        default: return {-cosine, sine};
    }
}

}  // namespace

template <class Real>
glm::mat<3, 3, Real> rotationFromEuler(const glm::dvec3& degrees) {
    using Column = glm::vec<3, Real>;
    const auto [sx, cx] = turnBy<Real>(degrees.x);
    const auto [sy, cy] = turnBy<Real>(degrees.y);
    const auto [sz, cz] = turnBy<Real>(degrees.z);
    // Ry x Rx x Rz, by columns.
    return {Column(cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz),
            Column(sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz), Column(sy * cx, -sx, cy * cx)};
}

template glm::mat3 rotationFromEuler<float>(const glm::dvec3& degrees);
template glm::dmat3 rotationFromEuler<double>(const glm::dvec3& degrees);

glm::dmat3 rotationLookingAlong(const glm::dvec3& forward) {
    const double length = glm::length(forward);
    if (length == 0) return glm::dmat3(1);
    const glm::dvec3 ahead = forward / length;
    const double level = std::sqrt(ahead.x * ahead.x + ahead.z * ahead.z);
    // Within rounding of the vertical, what is left of the heading is noise.
    const glm::dvec3 right = level < 1e-6 ? glm::dvec3(1, 0, 0) : glm::dvec3(ahead.z, 0, -ahead.x) / level;
    return {right, glm::cross(ahead, right), ahead};
}

}  // namespace wavereel
