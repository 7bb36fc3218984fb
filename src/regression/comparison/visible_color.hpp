#pragma once

#include <array>
#include <cstdint>

namespace wavereel {

using ColorLevels = std::array<int, 4>;

/// An RGBA pixel's colour times its alpha, and its alpha: a pixel counts by how much of it shows.
inline ColorLevels visibleColor(const uint8_t* pixel) {
    const int alpha = pixel[3];
    if (alpha == 255) return {pixel[0], pixel[1], pixel[2], 255};
    return {(pixel[0] * alpha + 127) / 255, (pixel[1] * alpha + 127) / 255, (pixel[2] * alpha + 127) / 255, alpha};
}

}  // namespace wavereel
