#include "regression/comparison/full_picture.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "assets/image/image_file.hpp"
#include "assets/image/image_header.hpp"
#include "core/color.hpp"
#include "core/half_float.hpp"

namespace wavereel {
namespace {

/// Any light then shows at level 99 or more in one of the views, where 3 levels are 6% of it.
constexpr int stopsBetweenViews = 3;

uint8_t roundedLevel(float value) {
    return static_cast<uint8_t>(std::lrint(255 * (value > 0 ? std::min(value, 1.0f) : 0)));
}

float fineValueOf(const FullPicture& picture, size_t at) {
    if (!picture.deep.rgba.empty()) return picture.deep.rgba[at];
    if (picture.light.empty() || at % 4 == 3) return static_cast<float>(picture.image.rgba[at]) / 255;
    const float light = picture.light[at / 4][static_cast<int>(at % 4)];
    return light == 1 ? 1 : srgbFromLinear(light);  // The curve misses white by a bit.
}

/// Rounds both to 8 bits anew, so that a channel differs there exactly where any of its bits does: what would round
/// away becomes one level.
void keepFineDifferences(FullPicture& a, FullPicture& b) {
    if (a.deep.rgba.empty() && b.deep.rgba.empty() && a.light.empty() && b.light.empty()) return;
    for (size_t at = 0; at < a.image.rgba.size(); ++at) {
        const float valueA = fineValueOf(a, at);
        const float valueB = fineValueOf(b, at);
        a.image.rgba[at] = roundedLevel(valueA);
        b.image.rgba[at] = roundedLevel(valueB);
        const bool differs = std::bit_cast<uint32_t>(valueA) != std::bit_cast<uint32_t>(valueB);
        if (differs && a.image.rgba[at] == b.image.rgba[at]) b.image.rgba[at] ^= 1;
    }
}

/// Likewise for every channel of two EXR files. One that only one of them has differs everywhere, unless it is an
/// alpha that is full. Returns the names of those that differ.
std::set<std::string> keepChannelDifferences(FullPicture& a, FullPicture& b) {
    const size_t pixels = a.image.size.area();
    if (a.channels.contains("A") || b.channels.contains("A")) {
        for (FullPicture* each : {&a, &b}) each->channels.try_emplace("A", pixels, std::bit_cast<uint32_t>(1.0f));
    }
    for (const auto& [name, plane] : b.channels) a.channels.try_emplace(name);
    std::set<std::string> names;
    for (const auto& [name, planeA] : a.channels) {
        const std::vector<uint32_t>& planeB = b.channels[name];
        if (planeA == planeB) continue;
        names.insert(name);
        for (size_t pixel = 0; pixel < pixels; ++pixel) {
            const bool differs = planeA.size() != planeB.size() || planeA[pixel] != planeB[pixel];
            uint8_t* color = &b.image.rgba[4 * pixel];
            if (differs && std::memcmp(color, &a.image.rgba[4 * pixel], 4) == 0) color[0] ^= 1;
        }
    }
    return names;
}

float brightestOf(const std::vector<glm::vec3>& light) {
    float most = 0;
    for (const glm::vec3& pixel : light) most = std::max({most, pixel.r, pixel.g, pixel.b});
    return std::isinf(most) ? largestHalf : most;
}

/// Over black.
Image darkerView(const std::vector<glm::vec3>& light, Size size, int stops) {
    const float scale = std::ldexp(1.0f, -stops);
    Image view(size);
    for (size_t pixel = 0; pixel < light.size(); ++pixel) {
        for (int c = 0; c < 3; ++c) view.rgba[4 * pixel + c] = roundedLevel(srgbFromLinear(light[pixel][c] * scale));
        view.rgba[4 * pixel + 3] = 255;
    }
    return view;
}

ComparedViews compareViews(Image a, Image b, const CompareOptions& options, std::string seen) {
    Comparison comparison = compare(a, b, options);
    comparison.seen = std::move(seen);
    return {std::move(comparison), std::move(a), std::move(b)};
}

ComparedViews compareEveryBit(FullPicture& a, FullPicture& b, const CompareOptions& options) {
    std::string seen;
    if (a.channels.empty() || b.channels.empty()) {
        keepFineDifferences(a, b);
    } else if (const std::set<std::string> names = keepChannelDifferences(a, b); !names.empty()) {
        seen = fmt::format("in {}", fmt::join(names, " "));
    }
    return compareViews(std::move(a.image), std::move(b.image), options, seen);
}

}  // namespace

FullPicture decodeFullPicture(std::string_view bytes, const std::string& name, BitDepth depth) {
    Texture texture = decodeTexture(bytes, name);
    FullPicture picture{.image = std::move(texture.image), .light = std::move(texture.radiance)};
    if (depth == BitDepth::Full && imageFormatOf(bytes) == ImageFormat::Exr) {
        picture.channels = decodeExrChannels(bytes, name);
    }
    return picture;
}

ComparedViews comparePictures(FullPicture a, FullPicture b, const CompareOptions& options) {
    const Size size = a.image.size;
    if (size == b.image.size && bitDepthFor(options) == BitDepth::Full) return compareEveryBit(a, b, options);
    const bool opaque = everyAlphaIs(a.image, 255) && everyAlphaIs(b.image, 255);
    ComparedViews worst = compareViews(std::move(a.image), std::move(b.image), options, "");
    if (!worst.comparison.sameSize() || a.light.empty() || b.light.empty() || a.light == b.light) return worst;

    const auto judgeAt = [&](int stops, const std::string& seen) {
        ComparedViews views =
            compareViews(darkerView(a.light, size, stops), darkerView(b.light, size, stops), options, seen);
        if (isWorse(views.comparison, worst.comparison)) worst = std::move(views);
    };
    if (!opaque) judgeAt(0, "over black");  // A glow has light and no alpha.
    const float brightest = std::max(brightestOf(a.light), brightestOf(b.light));
    for (int stops = 0; std::ldexp(brightest, -stops) > 1;) {
        stops += stopsBetweenViews;
        judgeAt(stops, fmt::format("{} stops darker", stops));
    }
    return worst;
}

bool isWorse(const Comparison& one, const Comparison& other) {
    const auto badness = [](const Comparison& c) { return std::tuple(!c.passed, !c.sameSize(), c.score, c.worstMean); };
    return badness(one) > badness(other);
}

}  // namespace wavereel
