#include "unity/project/texture_settings.hpp"

#include <algorithm>

#include "core/limits.hpp"

namespace wavereel::unity {
namespace {

constexpr int normalMapType = 1;
constexpr int singleChannelType = 10;

/// A file that was written by hand may have a group's keys among the importer's own.
const Value& groupOf(const Value& importer, std::string_view name) {
    return importer[name].orElse(importer);
}

template <class Enum>
Enum enumUpTo(Enum last, const Value& value, Enum fallback) {
    const int64_t number = value.integer(-1);
    return number >= 0 && number <= static_cast<int64_t>(last) ? static_cast<Enum>(number) : fallback;
}

int sideFrom(const Value& value, int fallback) {
    const int64_t side = value.integer();
    return side > 0 ? static_cast<int>(std::min<int64_t>(side, limits::textureSide)) : fallback;
}

/// The map that holds the size and the format. Unity 5 keeps them in the importer's own, unless they are overridden.
const Value& desktopPlatformOf(const Value& importer) {
    const Value* chosen = &importer;
    for (const Value& platform : importer["platformSettings"].orElse(importer["buildTargetSettings"]).items) {
        const std::string& target = platform["buildTarget"].text;
        if (target == "Standalone" && platform["overridden"].flag(true)) return platform;
        if (target == "DefaultTexturePlatform") chosen = &platform;
    }
    return *chosen;
}

/// Before Unity 5.5 there was no `textureShape`, and an "advanced" type that could be anything.
bool isOldImporter(const Value& importer) {
    return importer["textureShape"].isEmpty();
}

bool isNormalMap(const Value& importer) {
    constexpr int advancedType = 5;
    const int64_t type = importer["textureType"].integer();
    const Value& bumps = groupOf(importer, "bumpmap");
    return type == normalMapType || (isOldImporter(importer) && type == advancedType &&
                                     (bumps["externalNormalMap"].flag() || bumps["convertToNormalMap"].flag()));
}

TextureKind shapeOf(const Value& importer) {
    const bool isCut = importer["flipbookColumns"].integer() > 1 || importer["flipbookRows"].integer() > 1;
    if (isOldImporter(importer) && isCut) return TextureKind::Array;  // Only in a file that was written by hand.
    if (isOldImporter(importer)) return importer["generateCubemap"].flag() ? TextureKind::Cube : TextureKind::Flat;
    switch (importer["textureShape"].integer()) {
        case 2: return TextureKind::Cube;
        case 4: return TextureKind::Array;
        case 8: return TextureKind::Volume;
        default: return TextureKind::Flat;
    }
}

CubeMapping cubeMappingOf(const Value& importer) {
    switch (importer["generateCubemap"].integer()) {
        case 1:
        case 3:
        case 4: return CubeMapping::Sphere;
        case 2: return CubeMapping::Panorama;
        case 5: return CubeMapping::ByShape;
        default: return CubeMapping::Auto;
    }
}

/// A byte for each channel, which counts as `Channel` does.
Channels swizzled(const Channels& channels, int64_t swizzle) {
    Channels result = channels;
    for (int index = 0; index < 4; ++index) {
        const int64_t choice = swizzle >> 8 * index & 0xFF;
        if (choice < 4) {
            result[index] = channels[choice];
        } else if (choice <= static_cast<int>(Channel::One)) {
            result[index] = static_cast<Channel>(choice);
        }
    }
    return result;
}

Channels channelsOf(const Value& importer, const Value& platform) {
    using enum Channel;
    constexpr int64_t unswizzled = 0x03020100;
    const int64_t usage = importer["alphaUsage"].integer(importer["grayScaleToAlpha"].flag() ? 2 : 1);
    const Channel alpha = usage == 0 ? One : (usage == 2 ? Grey : A);
    const auto [r, g, b, a] = swizzled({R, G, B, alpha}, importer["swizzle"].integer(unswizzled));
    // A desktop's normal maps have x in alpha.
    if (isNormalMap(importer))
        return {r, g == G && groupOf(importer, "bumpmap")["flipGreenChannel"].flag() ? OneMinusG : g, b, r};
    if (importer["textureType"].integer() == singleChannelType)
        return importer["singleChannelComponent"].flag() ? Channels{r, Zero, Zero, One} : Channels{Zero, Zero, Zero, a};

    // The importer's own `textureFormat` is left over from Unity 5, and says Alpha8 in most newer files.
    const bool namesFormat = &platform != &importer || isOldImporter(importer);
    switch (namesFormat ? platform["textureFormat"].integer() : -1) {
        case 1: return {Zero, Zero, Zero, a};  // Alpha8
        case 3:                                // RGB24
        case 7:                                // RGB565
        case 10: return {r, g, b, One};        // DXT1
        case 9:                                // R16
        case 26:                               // BC4
        case 63: return {r, Zero, Zero, One};  // R8
        default: return {r, g, b, a};
    }
}

ImageEdits editsOf(const Value& importer, TextureKind kind) {
    const Value& platform = desktopPlatformOf(importer);
    const Value& bumps = groupOf(importer, "bumpmap");
    ImageEdits edits{.matte = !importer["pSDRemoveMatte"].flag(true),
                     .dilate = importer["alphaIsTransparency"].flag() && !isNormalMap(importer),
                     .maxSize = sideFrom(platform["maxTextureSize"], 0),
                     .channels = channelsOf(importer, platform)};
    if (kind == TextureKind::Flat) {
        edits.powerOfTwo = enumUpTo(PowerOfTwo::Smaller, importer["nPOTScale"], PowerOfTwo::None);
    } else if (kind == TextureKind::Cube) {
        edits.mapping = cubeMappingOf(importer);
    } else {
        edits.slices = {sideFrom(importer["flipbookColumns"], 1), sideFrom(importer["flipbookRows"], 1)};
    }
    if (isNormalMap(importer) && bumps["convertToNormalMap"].flag()) {
        edits.bumpiness = static_cast<float>(std::clamp(bumps["heightScale"].number(0.25), 0.0, 1.0));
        edits.smoothBumps = bumps["normalMapFilter"].flag();
    }
    return edits;
}

}  // namespace

void readSampling(const Value& sampling, TextureSettings& settings) {
    const Value& both = sampling["wrapMode"].orElse(sampling["m_WrapMode"]);
    // Mirroring once, which is 3, is taken for mirroring.
    const auto wrapOf = [&](const Value& own) {
        return static_cast<Wrap>(std::clamp<int64_t>(own.orElse(both).integer(), 0, 2));
    };
    settings.wrapU = wrapOf(sampling["wrapU"].orElse(sampling["m_WrapU"]));
    settings.wrapV = wrapOf(sampling["wrapV"].orElse(sampling["m_WrapV"]));
    // A project's quality settings may force anisotropy on every texture whose level is not 0.
    const Filter smooth = sampling["aniso"].orElse(sampling["m_Aniso"]).flag(true) ? Filter::Linear : Filter::Trilinear;
    settings.filter = sampling["filterMode"].orElse(sampling["m_FilterMode"]).flag(true) ? smooth : Filter::Nearest;
}

TextureSettings textureSettingsOf(const Value& importer) {
    const Value& mipmaps = groupOf(importer, "mipmaps");
    const bool isData = isNormalMap(importer) || importer["textureType"].integer() == singleChannelType;
    TextureSettings settings{.kind = shapeOf(importer),
                             .mipmaps = mipmaps["enableMipMap"].flag(true),
                             .srgb = !isData && mipmaps["sRGBTexture"].flag(!mipmaps["linearTexture"].flag())};
    if (mipmaps["mipMapsPreserveCoverage"].flag())
        settings.coverageCutoff =
            std::clamp(static_cast<float>(mipmaps["alphaTestReferenceValue"].number(0.5)), 0.0f, 1.0f);
    settings.edits = editsOf(importer, settings.kind);
    readSampling(groupOf(importer, "textureSettings"), settings);
    return settings;
}

}  // namespace wavereel::unity
