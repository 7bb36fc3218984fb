#pragma once

#include <limits>

#include "core/color.hpp"
#include "scene/animation/animated.hpp"

// What the structs of all overlays' types use.

namespace wavereel {

/// Row by row, so that `% 3` is the column and `/ 3` the row.
enum class Anchor { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

/// The times from <= t < to.
struct Period {
    double from = -std::numeric_limits<double>::infinity();
    double to = std::numeric_limits<double>::infinity();

    bool contains(double time) const { return from <= time && time < to; }
    bool overlaps(const Period& other) const { return from < other.to && other.from < to; }
};

/// When something shows. It fades only at an end that was given.
struct Showing {
    Period period;
    double fade = 0.3;
    AnimatedNumber opacity = 1;
};

constexpr Color accentColor{1.0f, 0.8f, 0.2f, 1.0f};

}  // namespace wavereel
