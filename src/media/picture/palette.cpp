#include "media/picture/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace wavereel {

namespace {

constexpr size_t everyColor = size_t{1} << 24;

PackedRgb packRgb(const uint8_t* rgb) {
    return rgb[0] << 16 | rgb[1] << 8 | rgb[2];
}

glm::vec3 unpackRgb(PackedRgb color) {
    return {color >> 16, color >> 8 & 0xff, color & 0xff};
}

struct CountedColor {
    PackedRgb color;
    uint32_t count;
};

/// Some of the colours, and the cut that divides them best: across their widest channel, at its mean.
struct ColorBox {
    std::span<CountedColor> colors;
    double error = 0;  ///< Of showing them all as one.
    int channel = 0;
    double cut = 0;
};

ColorBox measureBox(std::span<CountedColor> colors) {
    if (colors.size() == 1) return {.colors = colors};
    double weights = 0;
    glm::dvec3 sum(0);
    glm::dvec3 squares(0);
    for (const CountedColor& entry : colors) {
        // By the root of the count, or a backdrop in every frame would crowd out a small thing seen briefly.
        const double weight = std::sqrt(entry.count);
        const glm::dvec3 color = unpackRgb(entry.color);
        weights += weight;
        sum += weight * color;
        squares += weight * color * color;
    }
    const glm::dvec3 spread = squares - sum * sum / weights;
    int channel = spread.g >= spread.r ? 1 : 0;
    if (spread.b > spread[channel]) channel = 2;
    return {
        .colors = colors, .error = spread.r + spread.g + spread.b, .channel = channel, .cut = sum[channel] / weights};
}

/// The box's mean; or the colour that fills most of it, which keeps flat areas exact and free of dither.
PackedRgb representative(const ColorBox& box) {
    double total = 0;
    glm::dvec3 sum(0);
    for (const CountedColor& entry : box.colors) {
        total += entry.count;
        sum += static_cast<double>(entry.count) * glm::dvec3(unpackRgb(entry.color));
    }
    const CountedColor& commonest = *std::ranges::max_element(box.colors, {}, &CountedColor::count);
    if (commonest.count > total / 3) return commonest.color;
    const glm::uvec3 mean(sum / total + 0.5);
    return mean.r << 16 | mean.g << 8 | mean.b;
}

/// Bayer's 8x8 pattern of the numbers 0 to 63: the bits of x ^ y and y, interleaved and reversed.
constexpr int bayerThreshold(int x, int y) {
    int threshold = 0;
    for (int bit = 0; bit < 3; ++bit) threshold = threshold << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return threshold;
}

}  // namespace

ColorCounts::ColorCounts() : counts_(everyColor) {}

void ColorCounts::add(std::span<const uint8_t> rgb) {
    for (size_t i = 0; i < rgb.size(); i += 3) {
        uint32_t& count = counts_[packRgb(&rgb[i])];
        if (count < std::numeric_limits<uint32_t>::max()) ++count;
    }
}

std::vector<PackedRgb> ColorCounts::choosePalette(size_t size) const {
    std::vector<CountedColor> colors;
    for (PackedRgb color = 0; color < everyColor; ++color) {
        if (counts_[color] > 0) colors.push_back({color, counts_[color]});
    }
    if (colors.empty()) return {};

    std::vector<ColorBox> boxes{measureBox(colors)};
    while (boxes.size() < std::min(size, colors.size())) {
        ColorBox& worst = *std::ranges::max_element(boxes, {}, &ColorBox::error);
        const std::span<CountedColor> all = worst.colors;
        const auto upper = std::ranges::partition(
            all, [&](const CountedColor& entry) { return unpackRgb(entry.color)[worst.channel] < worst.cut; });
        worst = measureBox(all.first(all.size() - upper.size()));
        boxes.push_back(measureBox(all.last(upper.size())));
    }

    std::vector<PackedRgb> palette(boxes.size());
    std::ranges::transform(boxes, palette.begin(), representative);
    return palette;
}

Ditherer::Ditherer(std::vector<PackedRgb> palette) : palette_(std::move(palette)), mixes_(everyColor) {}

void Ditherer::mapRow(std::span<const uint8_t> rgb, int y, std::span<uint8_t> indices) {
    std::array<int, 8> thresholds{};
    for (int x = 0; x < 8; ++x) thresholds[x] = bayerThreshold(x, y);
    for (size_t x = 0; x < indices.size(); ++x) {
        const PackedRgb color = packRgb(&rgb[3 * x]);
        Mix& mix = mixes_[color];
        if (!mix.known) mix = findMix(color);
        indices[x] = thresholds[x % 8] < mix.share ? mix.other : mix.nearest;
    }
}

Ditherer::Mix Ditherer::findMix(PackedRgb color) const {
    const auto squared = [](const glm::vec3& offset) { return glm::dot(offset, offset); };
    const glm::vec3 wanted = unpackRgb(color);
    const auto nearest =
        std::ranges::min_element(palette_, {}, [&](PackedRgb entry) { return squared(unpackRgb(entry) - wanted); });
    const glm::vec3 base = unpackRgb(*nearest);
    const glm::vec3 missing = wanted - base;

    // The eye averages a mix, but not wholly: some of its variance counts as error, which keeps distant colours apart.
    constexpr float grainWeight = 0.2f;
    Mix best{.known = true, .nearest = static_cast<uint8_t>(nearest - palette_.begin())};
    float leastError = squared(missing);
    for (size_t i = 0; i < palette_.size(); ++i) {
        const glm::vec3 step = unpackRgb(palette_[i]) - base;
        const float along = glm::dot(missing, step);
        if (along <= 0) continue;
        const float share = along / squared(step);
        const float error = squared(missing - share * step) + grainWeight * share * (1 - share) * squared(step);
        if (error >= leastError) continue;
        leastError = error;
        best.other = static_cast<uint8_t>(i);
        best.share = static_cast<uint8_t>(std::lround(64 * share));
    }
    return best;
}

}  // namespace wavereel
