#include "core/limits.hpp"
#include "scene/reading/code_tables.hpp"
#include "scene/reading/expressions.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"
#include "scene/reading/simulation_table.hpp"
#include "scene/reading/video_tables.hpp"

namespace wavereel {
namespace {

void chooseLayerSource(Reader& reader, const Json& value, TextureLayer& layer) {
    const Json* source = chooseAmong(reader, value, {"file", "simulation"});
    const bool isFile = source == nullptr || source->key == "file";
    if (isFile && isVideoTexture(value)) {
        layer.video = playVideoTexture(reader, value, layer.playback);
        if (layer.video) reader.attempt(value, [&] { layer.texture = layer.video(layer.playback.at); });
    } else {
        warnOfIdlePlayback(reader, value);
    }
    if (isFile) {
        if (findWithShorthand(value, "file") == nullptr) reader.error(value, R"(needs the key "file" or "simulation")");
        return warnOfIdleKeys(reader, value, {"pass"}, R"(without a "simulation")");
    }
    layer.texture = readSimulationOutput(reader, value);
    if (layer.texture && value.find("wrap") == nullptr) layer.wrap = layer.texture->drawn->wrap;
}

Table<TextureLayer> textureTable() {
    Table<TextureLayer> rows("texture");
    rows.add("file", &TextureLayer::texture, imageOrVideoKind(), "An image, such as a PNG, JPEG or EXR, or a video.");
    addSimulationKeys(rows);
    rows.add("tiling", &TextureLayer::tiling, kinds::animatedScale2(), "Repeats along u and v.");
    rows.add("offset", &TextureLayer::offset, kinds::animatedVec2(), "Added after the tiling.");
    rows.add("scroll", &TextureLayer::scroll, kinds::animatedVec2(), "Added to the offset each second.");
    rows.add("combine", &TextureLayer::combine,
             kinds::choice<Combine>({{"multiply", Combine::Multiply}, {"add", Combine::Add}, {"over", Combine::Over}}),
             "How a layer of `textures` joins those before it. `add` clamps alpha to 1.");
    rows.add("wrap", &TextureLayer::wrap, wrapKind(), "What lies beyond its edges.");
    rows.add("filter", &TextureLayer::filter, filterKind(),
             "`linear` is anisotropic. `trilinear` is faster, and blurs a slanted surface. `nearest` uses no mipmaps.");
    rows.add("uv", &TextureLayer::uvSet, kinds::integer(0, 1),
             "The mesh's first UV set, or its second. The first serves where there is no second.");
    rows.splice(&TextureLayer::playback, playbackTable());
    rows.shorthand("file");
    rows.finish(chooseLayerSource);
    return rows;
}

Kind<Wave> waveKind() {
    const Kind<AnimatedNumber> number = kinds::animatedNumber();
    const Kind<AnimatedVec3> vector = kinds::animatedVec3();
    Table<Wave> rows("wave");
    rows.add("type", &Wave::type,
             kinds::choice<WaveType>(
                 {{"sine", WaveType::Sine}, {"radial", WaveType::Radial}, {"gerstner", WaveType::Gerstner}}),
             "Its formula.");
    rows.add("amplitude", &Wave::amplitude, number, "A, in metres.");
    rows.add("frequency", &Wave::frequency, number, "k, in radians a metre.");
    rows.add("speed", &Wave::speed, number, "w, in radians a second.");
    rows.add("phase", &Wave::phase, number, "f, in radians.");
    rows.add("axis", &Wave::axis, vector, "The way that points move.");
    rows.add("direction", &Wave::direction, vector, "The way that the angle grows. It is not normalised.");
    rows.add("center", &Wave::center, vector, "Where a radial wave starts.");
    rows.add("steepness", &Wave::steepness, number, "How sharp a Gerstner wave's crests are.");
    return rows.kind();
}

Kind<HeightRamp> heightRampKind() {
    Table<HeightRamp> rows("height_ramp");
    rows.add("from", &HeightRamp::from, kinds::animatedNumber(), "The height of the first colour.");
    rows.add("to", &HeightRamp::to, kinds::animatedNumber(), "The height of the second.");
    rows.add("colors", &HeightRamp::colors, kinds::list(kinds::animatedColor(), 2),
             "Two. They are extrapolated beyond those heights, but never below 0.")
        .byDefault("black, white");
    rows.finish([](Reader& reader, const Json& value, const HeightRamp& ramp) {
        if (ramp.colors.size() != 2) reader.expected(*value.find("colors"), "a list of two colours");
        if (ramp.from.isConstant() && ramp.to.isConstant() && ramp.from.at({}) == ramp.to.at({})) {
            reader.error(value, R"("from" and "to" must differ)");
        }
    });
    return rows.kind();
}

Kind<Splat> splatKind(const Kind<TextureLayer>& texture) {
    Table<Splat> rows("splat");
    rows.add("control", &Splat::control, texture, "Its red, green, blue and alpha weigh the layers. It is clamped.")
        .required();
    rows.add("layers", &Splat::layers, kinds::list(texture, limits::splatLayers), "Usually tiled many times.")
        .required();
    rows.finish([](Reader& reader, const Json& value, const Splat& /*splat*/) {
        const Json* layers = value.find("layers");
        if (layers != nullptr && layers->isArray() && layers->items.empty()) reader.error(*layers, "needs a layer");
    });
    return rows.kind();
}

Kind<Lightmap> lightmapKind() {
    Table<Lightmap> rows("lightmap");
    rows.splice(&Lightmap::layer, textureTable());
    rows.add("intensity", &Lightmap::intensity, kinds::animatedNumber(atLeast(0)), "Multiplies the baked light.");
    rows.shorthand("file");
    return rows.kind();
}

Table<Pbr> pbrTable(const Kind<TextureLayer>& texture) {
    const Kind<AnimatedNumber> share = kinds::animatedNumber(between(0, 1));
    Table<Pbr> rows("pbr");
    rows.add("metallic", &Pbr::metallic, share, "1 for a metal. With a map, the default is 1.");
    rows.add(
        "roughness", &Pbr::roughness, share,
        "0 for a mirror. With a map the default is 1, and otherwise 0 with `transmission` or a planar `reflection`.");
    rows.add("metallic_roughness_map", &Pbr::metallicRoughness, texture,
             "Its green multiplies `roughness`, and its blue `metallic`.");
    rows.add("normal_map", &Pbr::normalMap, texture, "In tangent space, with green along +v.");
    rows.add("normal_scale", &Pbr::normalScale, kinds::animatedNumber(), "How strongly that map bends the normal.");
    rows.add("occlusion_map", &Pbr::occlusionMap, texture, "Its red dims the ambient light.");
    rows.add("occlusion_strength", &Pbr::occlusionStrength, share, "How much of that map applies.");
    rows.add("emission", &Pbr::emission, kinds::animatedColor(), "Its own light. With a map, the default is white.");
    rows.add("emission_intensity", &Pbr::emissionIntensity, kinds::animatedNumber(atLeast(0)), "Multiplies it.");
    rows.add("emission_map", &Pbr::emissionMap, texture, "Multiplies it too.");
    rows.finish([](Reader& /*reader*/, const Json& value, Pbr& pbr) {
        if (pbr.metallicRoughness.texture && value.find("metallic") == nullptr) pbr.metallic = 1;
        if (pbr.metallicRoughness.texture && value.find("roughness") == nullptr) pbr.roughness = 1;
        if (pbr.emissionMap.texture && value.find("emission") == nullptr) pbr.emission = Color(1);
    });
    return rows;
}

enum class MaterialType { Unlit, Lambert, Pbr, ShadowCatcher };

Kind<Material> materialTypeKind() {
    const Kind<MaterialType> words = kinds::choice<MaterialType>({{"unlit", MaterialType::Unlit},
                                                                  {"lambert", MaterialType::Lambert},
                                                                  {"pbr", MaterialType::Pbr},
                                                                  {"shadow_catcher", MaterialType::ShadowCatcher}});
    return kinds::converted<Material>(words, [](MaterialType type, Material& material) {
        if (type == MaterialType::Unlit) material.shading = Shading::Unlit;
        if (type == MaterialType::Pbr) material.shading = Shading::Pbr;
        material.shadowCatcher = type == MaterialType::ShadowCatcher;
        if (material.shadowCatcher) material.blend = Blend::Alpha;
    });
}

void warnOfOtherTypesKeys(Reader& reader, const Json& value, const Material& material) {
    // Trying another type with `--set` is no mistake.
    if (const Json* type = value.find("type"); type != nullptr && type->overridden) return;
    if (material.shading != Shading::Unlit) {
        warnOfIdleKeys(reader, value, {"shadow_scale"}, R"(without "type": "unlit")");
    }
    if (material.reflection != Reflection::Planar)
        warnOfIdleKeys(reader, value, {"reflection_scale"}, R"(without "reflection": "planar")");
    if (material.shading != Shading::Pbr) {
        warnOfIdleKeys(reader, value,
                       {"metallic", "roughness", "metallic_roughness_map", "normal_map", "normal_scale",
                        "occlusion_map", "occlusion_strength", "emission", "emission_intensity", "emission_map"},
                       R"(without "type": "pbr")");
        if (!material.shader)
            warnOfIdleKeys(reader, value, {"reflection", "transmission", "transmission_map", "ior"},
                           R"(without "type": "pbr")");
    }
}

}  // namespace

Kind<Wrap> wrapKind() {
    return kinds::choice<Wrap>({{"repeat", Wrap::Repeat}, {"clamp", Wrap::Clamp}, {"mirror", Wrap::Mirror}});
}

Kind<Filter> filterKind() {
    return kinds::choice<Filter>(
        {{"linear", Filter::Linear}, {"trilinear", Filter::Trilinear}, {"nearest", Filter::Nearest}});
}

Kind<Material> materialKind() {
    const Kind<TextureLayer> texture = textureTable().kind();
    Table<Material> rows("material");
    rows.add("type", materialTypeKind(), "How light falls on it.")
        .byDefault("`\"lambert\"`; `\"pbr\"` with `transmission` or a planar `reflection`");
    rows.add("color", &Material::color, kinds::animatedColor(), "Multiplies the albedo.");
    rows.add("intensity", &Material::intensity, kinds::animatedNumber(atLeast(0)), "Multiplies the albedo's rgb.");
    rows.add("textures", &Material::layers, kinds::oneOrList(texture, limits::textureLayers), "Layers, lowest first.");
    rows.add("splat", &Material::splat, splatKind(texture), "Terrain: tiled layers, mixed by a control image.");
    rows.add("lightmap", &Material::lightmap, lightmapKind(),
             "Baked light. It takes the ambient light's place, and multiplies an unlit material.");
    rows.add("waves", &Material::waves, kinds::list(waveKind(), limits::waves), "They move its vertices.");
    rows.add("height_ramp", &Material::heightRamp, kinds::optional(heightRampKind()),
             "Colours it by displaced height in model space.");
    rows.add("blend", &Material::blend,
             kinds::choice<Blend>({{"opaque", Blend::Opaque},
                                   {"cutout", Blend::Cutout},
                                   {"alpha", Blend::Alpha},
                                   {"additive", Blend::Additive},
                                   {"multiply", Blend::Multiply}}),
             "`additive` adds rgb x alpha. The last three write no depth, and draw far to near after the rest.");
    rows.add("cutoff", &Material::cutoff, kinds::animatedNumber(between(0, 1)),
             "The alpha from which `cutout` shows, and from which `cutout` and `alpha` cast shadows.");
    rows.add("queue", &Material::queue, kinds::optional(kinds::integer(0, 5000)),
             "Lower draws first; above 2500, far draws before near.")
        .byDefault("2000; 2450 for `cutout`; 2500 with foam; 3000 if blended or transmissive");
    rows.add("cull", &Material::cull,
             kinds::choice<Cull>({{"back", Cull::Back}, {"front", Cull::Front}, {"none", Cull::None}}),
             "The side that is not drawn.");
    rows.add("shadow_scale", &Material::shadowScale, kinds::animatedNumber(atLeast(0)),
             "For `unlit`: the factor where a shadow falls.");
    rows.splice(&Material::pbr, pbrTable(texture));
    rows.add("reflection", &Material::reflection,
             kinds::choice<Reflection>({{"surroundings", Reflection::Surroundings}, {"planar", Reflection::Planar}}),
             "`planar` mirrors the scene in the surface's plane, in place of the sky or a probe.");
    rows.add("reflection_scale", &Material::reflectionScale, kinds::floatNumber(between(0.1, 1)),
             "The side of a planar reflection's picture, as a share of the view's. Less is faster, and softer.");
    rows.splice(&Material::transmission, transmissionTable(texture));
    rows.add("foam", &Material::foam, kinds::optional(foamKind(texture)), "Where it comes near anything solid.");
    rows.splice(&Material::shader, shaderTable());
    rows.add("steps", &Material::steps, codeStepsKind(),
             "In place of `shader`: its [versions](code.md#a-shader-that-grows), each from a moment on.");
    rows.finish(readShaderSteps);
    rows.finish(finishWaterMaterial);
    rows.finish(warnOfOtherTypesKeys);
    rows.finish(finishShaderMaterial);

    const Kind<Material> plain = rows.kind();
    return {plain.schema(), [plain](Reader& reader, const Json& value, Material& material) {
                const int before = reader.expressions().usesOfCopy();
                const size_t videosBefore = reader.videoTextures.size();
                plain.read(reader, value, material);
                for (Playback& video : std::span(reader.videoTextures).subspan(videosBefore))
                    video.material = value.key;
                material.usesCopy = reader.expressions().usesOfCopy() > before;
            }};
}

}  // namespace wavereel
