#include "scene/importing/textures.hpp"

#include <fmt/format.h>

#include "assets/image/image_edits.hpp"
#include "core/text.hpp"
#include "scene/importing/json_values.hpp"
#include "scene/importing/stock_assets.hpp"
#include "unity/project/texture_settings.hpp"

namespace wavereel::importing {
namespace {

/// A pattern of ours that stands for one of Unity's own textures.
struct StockTexture {
    int64_t id;
    const char* pattern;
    bool repeats = false;
};

constexpr StockTexture stockTextures[] = {
    {10001, "spot"},                // The spot light's cookie
    {10300, "glow"},                // Default-Particle
    {10305, "pale_checker", true},  // Default-Checker
    {10307, "glow"},                // Default-ParticleSystem
    {10309, "grey_checker", true},  // Default-Checker-Gray
    {10912, "disc"},                // The knob of a slider
    {10913, "disc"},                // Its sprite
};

void requireKind(std::string_view name, TextureKind kind, const shaderlab::Property& property) {
    constexpr const char* names[] = {"a 2D texture", "a cube", "a 3D texture", "a texture array"};
    if (kind == property.kind) return;
    throw InputError(fmt::format("{} is {}, and the shader takes {}", name, names[static_cast<int>(kind)],
                                 names[static_cast<int>(property.kind)]));
}

Json stockTextureJson(int64_t id, const shaderlab::Property& property) {
    for (const StockTexture& stock : stockTextures) {
        if (stock.id != id) continue;
        requireKind("Unity's own texture", TextureKind::Flat, property);
        Json texture = objectJson();
        put(texture, "pattern", textJson(stock.pattern));
        if (!stock.repeats) put(texture, "wrap", textJson("clamp"));
        return texture;
    }
    throw InputError(fmt::format("it is Unity's own texture {}, which has no stand-in here", id));
}

void putSampling(Json& texture, const TextureSettings& settings, const shaderlab::Property& property) {
    const auto wrapJson = [](Wrap wrap) {
        constexpr const char* names[] = {"repeat", "clamp", "mirror"};
        return textJson(names[static_cast<int>(wrap)]);
    };
    if (settings.kind != TextureKind::Cube && settings.wrapU != settings.wrapV) {
        put(texture, "wrap", listJson({wrapJson(settings.wrapU), wrapJson(settings.wrapV)}));
    } else if (settings.kind != TextureKind::Cube && settings.wrapU != Wrap::Repeat) {
        put(texture, "wrap", wrapJson(settings.wrapU));
    }
    if (settings.filter == Filter::Nearest) put(texture, "filter", textJson("nearest"));
    if (settings.filter == Filter::Trilinear) put(texture, "filter", textJson("trilinear"));
    if (settings.filter != Filter::Nearest && !settings.mipmaps) put(texture, "mipmaps", flagJson(false));
    if (settings.coverageCutoff > 0) put(texture, "coverage_cutoff", numberJson(settings.coverageCutoff));
    if (settings.srgb != property.srgb) put(texture, "srgb", flagJson(settings.srgb));
}

void putEdits(Json& texture, const ImageEdits& edits) {
    constexpr const char* roundings[] = {"none", "nearest", "larger", "smaller"};
    constexpr const char* channelNames[] = {"r", "g", "b", "a", "1-r", "1-g", "1-b", "1-a", "0", "1", "grey"};
    const ImageEdits none;
    if (edits.matte) put(texture, "matte", flagJson(true));
    if (edits.dilate) put(texture, "dilate", flagJson(true));
    if (edits.slices != none.slices) put(texture, "slices", vectorJson({edits.slices[0], edits.slices[1], 0, 0}, 2));
    if (edits.mapping != none.mapping)
        put(texture, "mapping", textJson(edits.mapping == CubeMapping::Sphere ? "sphere" : "panorama"));
    if (edits.powerOfTwo != none.powerOfTwo)
        put(texture, "power_of_two", textJson(roundings[static_cast<int>(edits.powerOfTwo)]));
    putUnless(texture, "max_size", edits.maxSize, none.maxSize);
    putUnless(texture, "bumpiness", edits.bumpiness, none.bumpiness);
    if (edits.smoothBumps) put(texture, "smooth_bumps", flagJson(true));
    if (edits.channels == none.channels) return;
    Json& channels = put(texture, "channels", listJson());
    for (const Channel channel : edits.channels)
        channels.items.push_back(textJson(channelNames[static_cast<int>(channel)]));
}

Json imageJson(const std::filesystem::path& file, const shaderlab::Property& property, Context& context) {
    const std::string name = jsonString(file.filename().string());
    if (lowercase(file.extension().string()) == ".sbsar") throw InputError(name + " is a Substance, which is not run");
    std::shared_ptr<const Texture>& image = context.images[file];
    if (!image) image = context.assets.texture(file, context.inputs);
    Json texture = objectJson();
    put(texture, "file", context.pathTo(file));
    const TextureSettings settings =
        image->settingsOr(unity::textureSettingsOf(context.project.importSettings(file)), property.srgb);
    requireKind(name, settings.kind, property);
    if (image->settings) return texture;

    ImageEdits edits = neededEdits(*image, settings.kind, settings.edits);
    // The renderer does this much itself for a property that takes a normal map.
    const bool copiesRed = !property.srgb && !property.isData && settings.kind == TextureKind::Flat;
    if (copiesRed && (image->opaque || edits.bumpiness >= 0) && edits.channels[0] == Channel::R &&
        edits.channels[3] == Channel::R)
        edits.channels[3] = Channel::A;
    putSampling(texture, settings, property);
    putEdits(texture, edits);
    return texture;
}

}  // namespace

std::optional<Json> textureOf(const unity::Reference& texture, const shaderlab::Property& property,
                              const SourceLocation& user, Context& context) {
    if (texture.isNull()) return std::nullopt;
    const bool isUnitys = isUnitysOwn(texture.guid);
    const std::filesystem::path file = isUnitys ? std::filesystem::path() : context.project.find(texture.guid);
    std::string reason = texture.guid.empty() ? "it is stored in the same file, which is not supported"
                                              : "no file of the project has the GUID " + texture.guid;
    try {
        if (isUnitys) return stockTextureJson(texture.id, property);
        if (!file.empty()) return imageJson(file, property, context);
    } catch (const InputError& failure) {
        reason = failure.diagnostics().front().message;
    }
    context.report({.severity = context.missing == MissingFiles::Fail ? Severity::Error : Severity::Warning,
                    .where = user,
                    .message = fmt::format("{} lacks its image: {}", property.name, reason)});
    return std::nullopt;
}

}  // namespace wavereel::importing
