#pragma once

#include <vector>

#include "scene/animation/animated.hpp"

namespace wavereel {

enum class Ease { Linear, Smooth, Step };
enum class Loop { None, Repeat, PingPong };

struct Keys {
    std::vector<double> times;           ///< At least one, never decreasing. Two equal ones make a jump.
    std::vector<AnimatedNumber> values;  ///< One a time.
    Ease ease = Ease::Linear;
    Loop loop = Loop::None;  ///< What follows the last key. Before the first, its value holds.
};

/// A constant, if every key has the same one.
AnimatedNumber animate(Keys keys);

}  // namespace wavereel
