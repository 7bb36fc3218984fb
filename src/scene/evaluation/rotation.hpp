#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace wavereel {

/// Euler degrees, applied Z, then X, then Y. Right angles are exact, and many turns lose nothing.
template <class Real = float>
glm::mat<3, 3, Real> rotationFromEuler(const glm::dvec3& degrees);

/// Turns +Z along `forward` and keeps +Y up. Straight down is `[90, 0, 0]`; a zero vector turns nothing.
glm::dmat3 rotationLookingAlong(const glm::dvec3& forward);

}  // namespace wavereel
