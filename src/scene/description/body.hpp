#pragma once

#include <optional>
#include <vector>

#include "core/error.hpp"
#include "scene/animation/animated.hpp"

namespace wavereel {

enum class BodyType { Dynamic, Static, Kinematic };

/// One of `move` and `jump` at least is set.
struct BodyInput {
    double at = 0;
    std::optional<glm::vec2> move;  ///< The velocity along x and z, held until the next move.
    std::optional<float> jump;      ///< The upward speed.
};

struct Body {
    BodyType type = BodyType::Dynamic;
    float mass = 1;
    AnimatedVec3 velocity;  ///< At time 0, in the world. It may differ from copy to copy.
    AnimatedVec3 spin;      ///< Likewise: degrees a second about the world's axes.
    float bounce = 0;
    float friction = 0.5f;
    bool lockRotation = false;
    std::vector<BodyInput> input;  ///< In order of time.
    SourceLocation where;
};

}  // namespace wavereel
