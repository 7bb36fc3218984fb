#pragma once

#include <map>
#include <vector>

#include "scene/animation/animated.hpp"
#include "scene/animation/ease.hpp"
#include "scene/animation/range.hpp"

namespace wavereel {

enum class Loop { None, Repeat, PingPong };

struct Keys {
    std::vector<double> times;           ///< At least one, never decreasing. Two equal ones make a jump.
    std::vector<AnimatedNumber> values;  ///< One a time.
    Ease ease;
    std::map<size_t, Ease> ownEases;  ///< Of the way to a key, in place of `ease`.
    Loop loop = Loop::None;           ///< What follows the last key. Before the first, its value holds.
    Range range;                      ///< An ease that overshoots is held inside it.

    const Ease& easeTo(size_t key) const {
        const auto own = ownEases.find(key);
        return own == ownEases.end() ? ease : own->second;
    }
};

/// A constant, if every key has the same one.
AnimatedNumber animate(Keys keys);

}  // namespace wavereel
