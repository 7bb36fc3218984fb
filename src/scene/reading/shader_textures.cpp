#include "scene/reading/shader_textures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "assets/image/image_edits.hpp"
#include "core/limits.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/patterns.hpp"
#include "scene/reading/scene_tables.hpp"
#include "scene/reading/simulation_table.hpp"
#include "scene/reading/video_tables.hpp"

namespace wavereel {
namespace {

/// A texture as it is written, before it is fitted to its property.
struct WrittenTexture : ShaderTexture {
    ImageStack files;
    std::optional<Pattern> pattern;
    ImageEdits edits;
    Playback playback;

    void take(const TextureSettings& settings) {
        wrap = settings.wrapU;
        wrapV = settings.wrapV;
        filter = settings.filter;
        mipmaps = settings.mipmaps;
        coverageCutoff = settings.coverageCutoff;
        srgb = settings.srgb;
        edits = settings.edits;
    }
};

/// A list of exactly `Count`.
template <size_t Count, class T>
Kind<std::array<T, Count>> fixedListKind(const Kind<T>& item, const std::string& summary) {
    const Kind<std::vector<T>> list = kinds::list(item, Count);
    return {{summary, list.schema().json},
            [list, summary](Reader& reader, const Json& value, std::array<T, Count>& target) {
                if (!value.isArray() || value.items.size() != Count) return reader.expected(value, summary);
                if (std::vector<T> items; list.read(reader, value, items)) std::ranges::copy(items, target.begin());
            }};
}

Kind<Channels> channelsKind() {
    using enum Channel;
    const Kind<Channel> channel = kinds::choice<Channel>({{"r", R},
                                                          {"g", G},
                                                          {"b", B},
                                                          {"a", A},
                                                          {"1-r", OneMinusR},
                                                          {"1-g", OneMinusG},
                                                          {"1-b", OneMinusB},
                                                          {"1-a", OneMinusA},
                                                          {"0", Zero},
                                                          {"1", One},
                                                          {"grey", Grey}});
    return fixedListKind<4>(channel, "four strings, each " + channel.schema().summary);
}

Table<ImageEdits> imageEditsTable() {
    Table<ImageEdits> table;
    table.add("matte", &ImageEdits::matte, kinds::boolean(),
              "Keeps the white that Photoshop blends into a PSD's transparent pixels.");
    table.add("dilate", &ImageEdits::dilate, kinds::boolean(),
              "Gives invisible pixels the colour of the nearest that show, so that edges have no fringe.");
    table
        .add("slices", &ImageEdits::slices, fixedListKind<2>(kinds::integer(1, mostSlices), "[columns, rows]"),
             "Cuts one image into an array's or a 3D texture's slices, or a cube's faces, from the top left.")
        .byDefault("`[1, 1]`");
    table.add(
        "mapping", &ImageEdits::mapping,
        kinds::choice<CubeMapping>(
            {{"by_shape", CubeMapping::ByShape}, {"panorama", CubeMapping::Panorama}, {"sphere", CubeMapping::Sphere}}),
        "How one image covers a cube. A panorama's middle is +Z; `sphere` takes a mirror ball seen along +Z.");
    table.add("power_of_two", &ImageEdits::powerOfTwo,
              kinds::choice<PowerOfTwo>({{"none", PowerOfTwo::None},
                                         {"nearest", PowerOfTwo::Nearest},
                                         {"larger", PowerOfTwo::Larger},
                                         {"smaller", PowerOfTwo::Smaller}}),
              "Resizes each side to such a power of two.");
    table
        .add("max_size", &ImageEdits::maxSize, kinds::integer(1, limits::textureSide),
             "Shrinks an image, face or slice whose longer side has more pixels.")
        .byDefault("none");
    table
        .add("bumpiness", &ImageEdits::bumpiness, kinds::floatNumber(between(0, 1)),
             "Makes a normal map of its brightness, as Unity's \"Create from Grayscale\" does.")
        .byDefault("none");
    table.add("smooth_bumps", &ImageEdits::smoothBumps, kinds::boolean(),
              "With `bumpiness`: takes each slope over three rows of pixels.");
    table.add("channels", &ImageEdits::channels, channelsKind(), "What its red, green, blue and alpha are filled with.")
        .byDefault(R"(`["r", "g", "b", "a"]`)");
    return table;
}

Kind<Pattern> patternKind() {
    return kinds::choice<Pattern>({{"grid", Pattern::Grid},
                                   {"checker", Pattern::Checker},
                                   {"noise", Pattern::Noise},
                                   {"bumps", Pattern::Bumps},
                                   {"ring", Pattern::Ring},
                                   {"pale_checker", Pattern::PaleChecker},
                                   {"grey_checker", Pattern::GreyChecker},
                                   {"glow", Pattern::Glow},
                                   {"spot", Pattern::Spot},
                                   {"disc", Pattern::Disc}});
}

Kind<WrittenTexture> wrapsKind() {
    const Kind<std::array<Wrap, 2>> both = fixedListKind<2>(wrapKind(), "a list of two for u and v");
    return {kinds::anyOf({wrapKind().schema(), both.schema()}),
            [both](Reader& reader, const Json& value, WrittenTexture& texture) {
                std::array<Wrap, 2> wraps{};
                value.isArray() ? both.read(reader, value, wraps) : wrapKind().read(reader, value, wraps[0]);
                texture.wrap = wraps[0];
                texture.wrapV = wraps[value.isArray() ? 1 : 0];
            }};
}

const Kind<WrittenTexture>& shaderTextureKind() {
    static const Kind<WrittenTexture> kind = [] {
        const auto takeFiles = [](const ImageStack& files, WrittenTexture& texture) {
            texture.files = files;
            if (files.size() == 1 && files[0] && files[0]->settings) texture.take(*files[0]->settings);
        };
        Table<WrittenTexture> table("shader_texture");
        table.add(
            "file", kinds::converted<WrittenTexture>(kinds::oneOrList(imageOrVideoKind(), mostSlices), takeFiles),
            "An image or a video. A cube takes a panorama, a cross, a strip, or its faces +X, -X, +Y, -Y, +Z, -Z; a 3D "
            "texture or an array takes its slices. A `.cubemap` or `.asset` of Unity's brings its own defaults.");
        table.add("pattern", &WrittenTexture::pattern, kinds::optional(patternKind()),
                  "In place of `file`: a built-in image that tiles. `bumps` is a normal map, and those from "
                  "`pale_checker` on stand for Unity's own textures.");
        table.add("camera", &WrittenTexture::camera, kinds::reference("cameras", "camera"),
                  "In place of `file`: the picture that this one of `cameras` draws.");
        addSimulationKeys(table);
        table.add("tiling", &WrittenTexture::tiling, kinds::animatedScale2(), "The xy of its `_ST`.");
        table.add("offset", &WrittenTexture::offset, kinds::animatedVec2(), "The zw of its `_ST`.");
        table.add("wrap", wrapsKind(), "What lies beyond its edges.")
            .byDefault("`repeat`; `clamp` for a camera's picture, and in a projector");
        table.add("filter", &WrittenTexture::filter, filterKind(), "As for a built-in material's texture.");
        table.add("mipmaps", &WrittenTexture::mipmaps, kinds::boolean(), "`false` samples only the full size.");
        table
            .add("coverage_cutoff", &WrittenTexture::coverageCutoff, kinds::floatNumber(between(0, 1)),
                 "The alpha at which the shader clips. A 2D image's mipmaps then keep the share that reaches it.")
            .byDefault("none");
        table
            .add("srgb", &WrittenTexture::srgb, kinds::boolean(),
                 "`false` for data, which linear mode must not decode.")
            .byDefault("`true`, but for a `[Normal]` or `\"bump\"` property");
        table.splice(&WrittenTexture::edits, imageEditsTable());
        table.splice(&WrittenTexture::playback, playbackTable());
        table.shorthand("file");
        return table.kind();
    }();
    return kind;
}

std::shared_ptr<const ImageStack> stackFor(Reader& reader, TextureKind kind, const WrittenTexture& texture) {
    ImageStack files = texture.files;
    if (!texture.srgb) std::ranges::transform(files, files.begin(), asData);
    std::shared_ptr<const ImageStack>& stack = reader.imageStacks[{files, kind, texture.edits}];
    if (!stack) stack = std::make_shared<const ImageStack>(editedStack(files, kind, texture.edits));
    return stack;
}

void takeVideo(Reader& reader, const Json& member, TextureKind kind, WrittenTexture& texture) {
    const VideoTexture video = playVideoTexture(reader, member, texture.playback);
    if (!video) return;
    texture.imagesAt = [video, kind, edits = texture.edits](double seconds) {
        return std::make_shared<const ImageStack>(editedStack({video(seconds)}, kind, edits));
    };
    if (!reader.attempt(member, [&] { texture.images = texture.imagesAt(texture.playback.at); })) texture.imagesAt = {};
}

/// Gives a texture the image that a graph names, with its import settings. A fault is reported at `where`.
void takeDefaultImage(Reader& reader, const Json& where, const shaderlab::Property& property, WrittenTexture& texture,
                      const Json* changes) {
    const shaderlab::DefaultImage& image = *property.image;
    try {
        texture.take(image.settings);
        if (!image.file.empty()) {
            texture.files = {reader.texture(image.file)};
            texture.take(texture.files[0]->settingsOr(image.settings, property.srgb));
        }
        if (changes != nullptr && !shaderTextureKind().read(reader, *changes, texture)) return;
        if (!image.file.empty()) texture.images = stackFor(reader, property.kind, texture);
    } catch (const InputError& failure) {
        const std::string message =
            fmt::format("{} lacks its image: {}", property.name, failure.diagnostics().front().message);
        reader.context().missing == MissingFiles::Fail ? reader.error(where, message) : reader.warning(where, message);
        if (changes != nullptr) shaderTextureKind().read(reader, *changes, texture);
    }
}

void warnOfIdleEdits(Reader& reader, const Json& member, const shaderlab::Property& property,
                     const WrittenTexture& texture) {
    if (member.find("simulation") == nullptr) warnOfIdleKeys(reader, member, {"pass"}, R"(without a "simulation")");
    if (texture.camera >= 0 || (texture.files.empty() && !property.image)) {
        return warnOfIdleKeys(reader, member,
                              {"matte", "dilate", "slices", "mapping", "power_of_two", "max_size", "bumpiness",
                               "smooth_bumps", "channels", "coverage_cutoff"},
                              texture.camera >= 0 ? "on a camera's picture" : "without an image");
    }
    if (property.kind != TextureKind::Cube) warnOfIdleKeys(reader, member, {"mapping"}, "unless this is a cube");
    if (texture.edits.bumpiness < 0) warnOfIdleKeys(reader, member, {"smooth_bumps"}, R"(without "bumpiness")");
}

WrittenTexture unsetTexture(const shaderlab::Property& property) {
    return {{.name = property.name, .srgb = property.srgb}};
}

}  // namespace

Schema shaderTextureSchema() {
    return shaderTextureKind().schema();
}

void readShaderTexture(Reader& reader, const Json& member, const shaderlab::Property& property,
                       ShaderSettings& settings) {
    const Json* source =
        member.isObject() ? chooseAmong(reader, member, {"file", "pattern", "camera", "simulation"}) : &member;
    const std::string_view key = source != nullptr && source != &member ? source->key : std::string_view();
    WrittenTexture texture = unsetTexture(property);
    if (source == nullptr && property.image) {
        takeDefaultImage(reader, member, property, texture, &member);
    } else if (!shaderTextureKind().read(reader, member, texture)) {
        return;
    }
    if (key == "camera") {
        if (property.kind != TextureKind::Flat)
            return reader.error(*source, "a camera draws a 2D texture, and this is not one");
        texture.where = source->location();
    } else if (key == "simulation") {
        if (property.kind != TextureKind::Flat)
            return reader.error(*source, "a simulation is a 2D texture, and this is not one");
        const std::shared_ptr<const Texture> output = readSimulationOutput(reader, member);
        if (!output) return;
        texture.camera = -1;
        texture.images = std::make_shared<const ImageStack>(1, output);
        if (member.find("wrap") == nullptr) texture.wrap = texture.wrapV = output->drawn->wrap;
        warnOfIdleKeys(reader, member, {"srgb"}, "on a simulation, which is never decoded");
    } else if (key != "pattern" && isVideoTexture(member)) {
        texture.camera = -1;
        takeVideo(reader, member, property.kind, texture);
        if (!texture.images) return;
    } else if (source != nullptr) {
        texture.camera = -1;
        if (key == "pattern") texture.files = {patternTexture(*texture.pattern)};
        if (texture.files.empty()) return reader.expected(*source, "at least one image");
        if (std::ranges::count(texture.files, nullptr) > 0)
            return reader.error(*source, "a list takes only images; a video stands alone");
        reader.attempt(*source, [&] { texture.images = stackFor(reader, property.kind, texture); });
    }
    if (!texture.imagesAt) warnOfIdlePlayback(reader, member);
    warnOfIdleEdits(reader, member, property, texture);
    settings.textures.push_back(static_cast<const ShaderTexture&>(texture));
}

void addDefaultImages(Reader& reader, const Json& file, ShaderSettings& settings) {
    for (const shaderlab::Property& property : settings.shader->properties) {
        if (!property.image || property.image->file.empty()) continue;
        if (std::ranges::count(settings.textures, property.name, &ShaderTexture::name) > 0) continue;
        WrittenTexture texture = unsetTexture(property);
        takeDefaultImage(reader, file, property, texture, nullptr);
        settings.textures.push_back(static_cast<const ShaderTexture&>(texture));
    }
}

}  // namespace wavereel
