#include "media/video/wide_color.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include "core/color.hpp"

namespace wavereel {
namespace {

constexpr int wideLevels = 65536;
constexpr float paperWhiteNits = 203;  // ITU-R BT.2408's reference white, which is 1 here.
constexpr float hlgPeakNits = 1000;

/// A function of 0 to 1, at every 16-bit level.
template <class Function>
auto atEveryLevel(const Function& function) {
    std::vector<decltype(function(0.0f))> values(wideLevels);
    for (int level = 0; level < wideLevels; ++level)
        values[level] = function(static_cast<float>(level) / (wideLevels - 1));
    return values;
}

int nearestLevel(float value) {
    return static_cast<int>(std::lrint(std::clamp(value, 0.0f, 1.0f) * (wideLevels - 1)));
}

/// ITU-R BT.2100, table 4.
float lightOfPq(float signal) {
    const float root = std::pow(signal, 1 / 78.84375f);
    const float ratio = std::max(root - 0.8359375f, 0.0f) / (18.8515625f - 18.6875f * root);
    return 10'000 / paperWhiteNits * std::pow(ratio, 1 / 0.1593017578125f);
}

/// Its table 5: the light in the scene, from 0 to 1.
float lightOfHlg(float signal) {
    if (signal <= 0.5f) return signal * signal / 3;
    return (std::exp((signal - 0.55991073f) / 0.17883277f) + 0.28466892f) / 12;
}

/// What a display multiplies a scene of that luminance by: the same table's system gamma, 1.2.
float gainOfHlg(float luminance) {
    return hlgPeakNits / paperWhiteNits * std::pow(luminance, 0.2f);
}

const std::vector<float>& lightsOf(AVColorTransferCharacteristic transfer) {
    static const std::vector<float> pq = atEveryLevel(lightOfPq);
    static const std::vector<float> hlg = atEveryLevel(lightOfHlg);
    static const std::vector<float> srgb = atEveryLevel(linearFromSrgb);
    return transfer == AVCOL_TRC_SMPTE2084 ? pq : transfer == AVCOL_TRC_ARIB_STD_B67 ? hlg : srgb;
}

bool isHighRange(const AVFrame& picture) {
    return picture.color_trc == AVCOL_TRC_SMPTE2084 || picture.color_trc == AVCOL_TRC_ARIB_STD_B67;
}

/// Linear light is multiplied into this from the left: each line is one of sRGB's primaries.
glm::mat3 intoSrgbPrimaries(const AVFrame& picture) {
    if (picture.color_primaries == AVCOL_PRI_BT709) return glm::mat3(1);
    if (picture.color_primaries == AVCOL_PRI_SMPTE432)
        return {{1.2249f, -0.2249f, 0}, {-0.0421f, 1.0421f, 0}, {-0.0196f, -0.0786f, 1.0982f}};
    return {{1.6605f, -0.5876f, -0.0729f}, {-0.1246f, 1.1329f, -0.0083f}, {-0.0182f, -0.1006f, 1.1188f}};
}

/// Light up to half of white, where faces lie, is kept. The rest bends towards 1, and keeps its hue.
glm::vec3 rolledOff(const glm::vec3& light) {
    const float peak = std::max({light.r, light.g, light.b});
    return peak > 0.5f ? light * ((1 - 0.25f / peak) / peak) : light;
}

}  // namespace

bool hasWideColor(const AVFrame& picture) {
    return isHighRange(picture) || picture.color_primaries == AVCOL_PRI_BT2020 ||
           picture.color_primaries == AVCOL_PRI_SMPTE432;
}

Image srgbOfWideColor(const AVFrame& rgba, const AVFrame& tagged) {
    static const std::vector<float> hlgGains = atEveryLevel(gainOfHlg);
    static const std::vector<uint8_t> bytes =
        atEveryLevel([](float light) { return static_cast<uint8_t>(std::lround(255 * srgbFromLinear(light))); });
    constexpr glm::vec3 luminanceOfBt2020(0.2627f, 0.6780f, 0.0593f);
    const std::vector<float>& lights = lightsOf(tagged.color_trc);
    const glm::mat3 primaries = intoSrgbPrimaries(tagged);
    const bool isHlg = tagged.color_trc == AVCOL_TRC_ARIB_STD_B67;
    const bool rollsOff = isHighRange(tagged);

    Image image(Size{rgba.width, rgba.height});
    for (int y = 0; y < rgba.height; ++y) {
        const auto* wide = reinterpret_cast<const uint16_t*>(rgba.data[0] + ptrdiff_t{y} * rgba.linesize[0]);
        uint8_t* pixel = image.at(0, y);
        for (int x = 0; x < rgba.width; ++x, wide += 4, pixel += 4) {
            glm::vec3 light(lights[wide[0]], lights[wide[1]], lights[wide[2]]);
            if (isHlg) light *= hlgGains[nearestLevel(glm::dot(light, luminanceOfBt2020))];
            light = light * primaries;
            if (rollsOff) light = rolledOff(light);
            for (int channel = 0; channel < 3; ++channel) pixel[channel] = bytes[nearestLevel(light[channel])];
            pixel[3] = static_cast<uint8_t>((wide[3] + 128) / 257);
        }
    }
    return image;
}

}  // namespace wavereel
