#pragma once

#include <algorithm>

#include "core/image.hpp"

namespace wavereel {

inline size_t pixelsIn(const Region& region) {
    return Size{region.width, region.height}.area();
}

/// It may have no width or height.
inline Region sharedPart(const Region& a, const Region& b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    return {x, y, std::max(std::min(a.x + a.width, b.x + b.width) - x, 0),
            std::max(std::min(a.y + a.height, b.y + b.height) - y, 0)};
}

/// Widened up and to the left, to start on a grid of squares.
inline Region fromGridCorner(const Region& region, int side) {
    const int left = region.x % side;
    const int up = region.y % side;
    return {region.x - left, region.y - up, region.width + left, region.height + up};
}

/// The least that holds both. One with no pixels counts for nothing.
inline Region enclosing(const Region& a, const Region& b) {
    if (pixelsIn(a) == 0) return b;
    if (pixelsIn(b) == 0) return a;
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

}  // namespace wavereel
