#pragma once

#include <algorithm>
#include <cstdint>

#include "core/image.hpp"

namespace wavereel {

/// A rectangle of pixels, from a picture's top left.
struct Region {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Region&) const = default;
};

/// The part of `region` that lies in a picture; it may have no width or height.
inline Region clipped(const Region& region, Size size) {
    const auto within = [](int64_t value, int limit) { return static_cast<int>(std::clamp<int64_t>(value, 0, limit)); };
    const int left = within(region.x, size.width);
    const int top = within(region.y, size.height);
    const int right = within(int64_t{region.x} + region.width, size.width);
    const int bottom = within(int64_t{region.y} + region.height, size.height);
    return {left, top, std::max(0, right - left), std::max(0, bottom - top)};
}

}  // namespace wavereel
