#pragma once

#include <optional>

#include "scene/animation/animated.hpp"

namespace wavereel {

/// What a camera or projector takes in.
struct Lens {
    AnimatedNumber fov = 60;
    std::optional<AnimatedNumber> orthoSize;
    AnimatedNumber near = 0.1;
    AnimatedNumber far = 1000;
};

}  // namespace wavereel
