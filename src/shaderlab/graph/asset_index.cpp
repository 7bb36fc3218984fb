#include "shaderlab/graph/asset_index.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace wavereel::shaderlab::graph {
namespace {

namespace fs = std::filesystem;

constexpr int64_t maxGraphBytes = int64_t{32} << 20;

/// What follows the first "KEY:" of a .meta file, which is YAML with one key a line.
std::string_view settingOf(std::string_view meta, std::string_view key) {
    while (!meta.empty()) {
        std::string_view line = takeField(meta, '\n');
        if (trimmed(takeField(line, ':')) == key) return trimmed(line);
    }
    return {};
}

DefaultImage importSettingsOf(std::string_view meta) {
    using Channels = DefaultImage::Channels;
    constexpr int normalMap = 1;
    constexpr int singleChannel = 10;
    const auto number = [&](std::string_view key, int fallback) {
        return numberFrom<int>(settingOf(meta, key)).value_or(fallback);
    };
    const auto wrap = [&](std::string_view key) {
        return static_cast<DefaultImage::Wrap>(std::clamp(number(key, number("wrapMode", 0)), 0, 2));
    };
    const int type = number("textureType", 0);
    Channels channels =
        type == normalMap && number("convertToNormalMap", 0) != 0 ? Channels::NormalFromHeight : Channels::All;
    if (type == singleChannel) channels = number("singleChannelComponent", 0) == 0 ? Channels::Alpha : Channels::Red;
    return {.wrapU = wrap("wrapU"),
            .wrapV = wrap("wrapV"),
            .nearest = number("filterMode", 1) == 0,
            .mipmaps = number("enableMipMap", 1) != 0,
            .srgb = number("sRGBTexture", 1) != 0 && type != normalMap && type != singleChannel,
            .alpha = static_cast<DefaultImage::AlphaSource>(std::clamp(number("alphaUsage", 1), 0, 2)),
            .channels = channels,
            .bumpiness =
                std::fmax(0.0f, std::fmin(numberFrom<float>(settingOf(meta, "heightScale")).value_or(0.25f), 1.0f)),
            .grid = {std::max(number("flipbookColumns", 1), 1), std::max(number("flipbookRows", 1), 1)}};
}

}  // namespace

std::optional<DefaultImage> AssetIndex::findImage(const std::string& guid) {
    const fs::path file = find(guid);
    if (file.empty()) return std::nullopt;
    DefaultImage image = importSettingsOf(read(file.string() + ".meta"));
    image.file = file;
    return image;
}

std::string AssetIndex::read(const fs::path& path) {
    return inputs_.read(path, maxGraphBytes);
}

}  // namespace wavereel::shaderlab::graph
