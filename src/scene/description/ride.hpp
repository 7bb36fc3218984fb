#pragma once

#include <optional>

#include "core/bounds.hpp"
#include "core/error.hpp"
#include "scene/animation/animated.hpp"

namespace wavereel {

/// How an object stays on the one that `Placement::surface` names. A dynamic body starts so, and then floats.
struct Ride {
    AnimatedNumber tilt = 1;
    AnimatedNumber sway = 1;
    std::optional<glm::vec2> size;  ///< Of its footprint, along its own x and z.
    float drag = 1;                 ///< The water's, on a floating body.
    SourceLocation where;

    /// In its own space. It answers to the surface under the ellipsoid that fills this box.
    Bounds footprint{glm::vec3(0), glm::vec3(0)};
};

}  // namespace wavereel
