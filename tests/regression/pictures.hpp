#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "core/image.hpp"
#include "media/picture/png.hpp"
#include "regression/comparison/comparison.hpp"

namespace wavereel::test {

using Rgba = std::array<uint8_t, 4>;

constexpr Rgba grey(uint8_t level) {
    return {level, level, level, 255};
}

inline Image painted(Image image, const Region& region, const Rgba& color) {
    for (int y = region.y; y < region.y + region.height; ++y) {
        for (int x = region.x; x < region.x + region.width; ++x) std::ranges::copy(color, image.at(x, y));
    }
    return image;
}

inline Image plain(const Rgba& color, Size size = {64, 48}) {
    return painted(Image(size), {0, 0, size.width, size.height}, color);
}

inline std::string pngOf(const Image& image) {
    return encodePng(image.view());
}

}  // namespace wavereel::test
