#include "regression/comparison/heat_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "regression/comparison/visible_color.hpp"

namespace wavereel {
namespace {

using Rgba = std::array<uint8_t, 4>;

/// The colour of each difference. The stops lie at 2, 4, 8 ... 64 levels; page/report.css repeats them as a legend.
std::array<Rgba, 256> heatColors() {
    constexpr std::array<std::array<float, 3>, 6> stops{
        {{44, 78, 176}, {132, 58, 196}, {222, 54, 122}, {250, 100, 52}, {255, 174, 44}, {255, 242, 130}}};
    std::array<Rgba, 256> colors{};
    for (size_t level = 1; level < colors.size(); ++level) {
        const float place = std::clamp(std::log2(static_cast<float>(level)) - 1, 0.0f, stops.size() - 1.0f);
        const size_t stop = std::min(static_cast<size_t>(place), stops.size() - 2);
        for (size_t c = 0; c < 3; ++c) {
            colors[level][c] = static_cast<uint8_t>(std::lerp(stops[stop][c], stops[stop + 1][c], place - stop));
        }
        colors[level][3] = 255;
    }
    return colors;
}

int levelsApart(const uint8_t* a, const uint8_t* b, bool exact) {
    const ColorLevels colorA = visibleColor(a);
    const ColorLevels colorB = visibleColor(b);
    int level = 0;
    for (size_t c = 0; c < 4; ++c) level = std::max(level, std::abs(exact ? a[c] - b[c] : colorA[c] - colorB[c]));
    return level;
}

Rgba opaqueGrey(int level) {
    const auto byte = static_cast<uint8_t>(level);
    return {byte, byte, byte, 255};
}

Rgba darkened(const uint8_t* pixel) {
    const ColorLevels color = visibleColor(pixel);
    return opaqueGrey(10 + (2 * color[0] + 5 * color[1] + color[2]) / 36);
}

void hatch(Image& image, const Region& whole) {
    const Region region = clipped(whole, image.size);
    for (int y = region.y; y < region.y + region.height; ++y) {
        for (int x = region.x; x < region.x + region.width; ++x) {
            std::ranges::copy(opaqueGrey((x + y) % 8 < 2 ? 96 : 40), image.at(x, y));
        }
    }
}

}  // namespace

Image drawHeatMap(const Image& a, const Image& b, const CompareOptions& options) {
    static const std::array<Rgba, 256> colors = heatColors();
    const bool exact = options.tolerance == 0;
    const Size shared{std::min(a.size.width, b.size.width), std::min(a.size.height, b.size.height)};
    Image map(Size{std::max(a.size.width, b.size.width), std::max(a.size.height, b.size.height)});
    for (int y = 0; y < map.size.height; ++y) {
        for (int x = 0; x < map.size.width; ++x) {
            const int level = x < shared.width && y < shared.height ? levelsApart(a.at(x, y), b.at(x, y), exact) : 255;
            // Two drivers round half of a picture differently, which would hide the picture and say nothing.
            const bool shown = level > (exact ? 0 : 1);
            std::ranges::copy(shown ? colors[level] : darkened(a.at(x, y)), map.at(x, y));
        }
    }
    for (const Region& region : options.ignore) hatch(map, region);
    return map;
}

void outline(Image& image, const Region& region) {
    const Region around = clipped({region.x - 1, region.y - 1, region.width + 2, region.height + 2}, image.size);
    for (int y = around.y; y < around.y + around.height; ++y) {
        for (int x = around.x; x < around.x + around.width; ++x) {
            const bool inside =
                x >= region.x && x < region.x + region.width && y >= region.y && y < region.y + region.height;
            if (!inside) std::fill_n(image.at(x, y), 4, 255);
        }
    }
}

}  // namespace wavereel
