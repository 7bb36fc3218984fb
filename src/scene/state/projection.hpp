#pragma once

#include <cmath>

#include <glm/trigonometric.hpp>

#include "scene/state/state.hpp"

// Clip space has +Y up and reversed depth: 1 at the near plane and 0 at the far one.

namespace wavereel {

inline glm::mat4 parallelProjection(glm::vec2 halfSize, float near, float far) {
    const float scale = 1 / (far - near);
    return {{1 / halfSize.x, 0, 0, 0}, {0, 1 / halfSize.y, 0, 0}, {0, 0, -scale, 0}, {0, 0, far * scale, 1}};
}

inline glm::mat4 perspectiveProjection(glm::vec2 halfTangents, float near, float far) {
    const float scale = near / (far - near);
    return {{1 / halfTangents.x, 0, 0, 0}, {0, 1 / halfTangents.y, 0, 0}, {0, 0, -scale, 1}, {0, 0, far * scale, 0}};
}

/// Of a lens's picture: in metres if its rays are parallel, else at a distance of 1.
inline glm::vec2 halfExtentOf(const LensState& lens, float aspect) {
    return glm::vec2(aspect, 1) * (lens.orthoSize > 0 ? lens.orthoSize : std::tan(glm::radians(lens.fovDegrees) / 2));
}

inline glm::mat4 projectionOf(const LensState& lens, glm::vec2 halfExtent) {
    return (lens.orthoSize > 0 ? parallelProjection : perspectiveProjection)(halfExtent, lens.near, lens.far);
}

}  // namespace wavereel
