#include "core/limits.hpp"
#include "scene/reading/expressions.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"
#include "scene/shader_tables.hpp"

namespace wavereel {
namespace {

Table<TextureLayer> textureTable() {
    Table<TextureLayer> table("texture");
    table.add("file", &TextureLayer::texture, kinds::texture(), "PNG, JPEG, TGA, BMP, PSD or HDR.").required();
    table.add("tiling", &TextureLayer::tiling, kinds::animatedScale2(), "Repeats along u and v.");
    table.add("offset", &TextureLayer::offset, kinds::animatedVec2(), "Added after the tiling.");
    table.add("scroll", &TextureLayer::scroll, kinds::animatedVec2(), "Added to the offset each second.");
    table.add("combine", &TextureLayer::combine,
              kinds::choice<Combine>({{"multiply", Combine::Multiply}, {"add", Combine::Add}, {"over", Combine::Over}}),
              "How a layer of `textures` joins those before it. `add` clamps alpha to 1.");
    table.add("wrap", &TextureLayer::wrap,
              kinds::choice<Wrap>({{"repeat", Wrap::Repeat}, {"clamp", Wrap::Clamp}, {"mirror", Wrap::Mirror}}),
              "What lies beyond its edges.");
    table.add("filter", &TextureLayer::filter,
              kinds::choice<Filter>({{"linear", Filter::Linear}, {"nearest", Filter::Nearest}}),
              "`linear` uses mipmaps.");
    table.add("uv", &TextureLayer::uvSet, kinds::integer(0, 1),
              "The mesh's first UV set, or its second. The first serves where there is no second.");
    table.shorthand("file");
    return table;
}

Kind<Wave> waveKind() {
    const Kind<AnimatedNumber> number = kinds::animatedNumber();
    const Kind<AnimatedVec3> vector = kinds::animatedVec3();
    Table<Wave> table("wave");
    table.add("type", &Wave::type,
              kinds::choice<WaveType>(
                  {{"sine", WaveType::Sine}, {"radial", WaveType::Radial}, {"gerstner", WaveType::Gerstner}}),
              "Its formula.");
    table.add("amplitude", &Wave::amplitude, number, "A, in metres.");
    table.add("frequency", &Wave::frequency, number, "k, in radians a metre.");
    table.add("speed", &Wave::speed, number, "w, in radians a second.");
    table.add("phase", &Wave::phase, number, "f, in radians.");
    table.add("axis", &Wave::axis, vector, "The way that points move.");
    table.add("direction", &Wave::direction, vector, "The way that the angle grows. It is not normalised.");
    table.add("center", &Wave::center, vector, "Where a radial wave starts.");
    table.add("steepness", &Wave::steepness, number, "How sharp a Gerstner wave's crests are.");
    return table.kind();
}

Kind<HeightRamp> heightRampKind() {
    Table<HeightRamp> table("height_ramp");
    table.add("from", &HeightRamp::from, kinds::animatedNumber(), "The height of the first colour.");
    table.add("to", &HeightRamp::to, kinds::animatedNumber(), "The height of the second.");
    table
        .add("colors", &HeightRamp::colors, kinds::list(kinds::animatedColor(), 2),
             "Two. They are extrapolated beyond those heights, but never below 0.")
        .byDefault("black, white");
    table.finish([](Reader& reader, const Json& value, const HeightRamp& ramp) {
        if (ramp.colors.size() != 2) reader.expected(*value.find("colors"), "a list of two colours");
        if (ramp.from.isConstant() && ramp.to.isConstant() && ramp.from.at({}) == ramp.to.at({})) {
            reader.error(value, R"("from" and "to" must differ)");
        }
    });
    return table.kind();
}

Kind<Splat> splatKind(const Kind<TextureLayer>& texture) {
    Table<Splat> table("splat");
    table.add("control", &Splat::control, texture, "Its red, green, blue and alpha weigh the layers. It is clamped.")
        .required();
    table.add("layers", &Splat::layers, kinds::list(texture, limits::splatLayers), "Usually tiled many times.")
        .required();
    table.finish([](Reader& reader, const Json& value, const Splat& /*splat*/) {
        const Json* layers = value.find("layers");
        if (layers != nullptr && layers->isArray() && layers->items.empty()) reader.error(*layers, "needs a layer");
    });
    return table.kind();
}

Kind<Lightmap> lightmapKind() {
    Table<Lightmap> table("lightmap");
    table.splice(&Lightmap::layer, textureTable());
    table.add("intensity", &Lightmap::intensity, kinds::animatedNumber(atLeast(0)), "Multiplies the baked light.");
    table.shorthand("file");
    return table.kind();
}

Table<Pbr> pbrTable(const Kind<TextureLayer>& texture) {
    const Kind<AnimatedNumber> share = kinds::animatedNumber(between(0, 1));
    Table<Pbr> table("pbr");
    table.add("metallic", &Pbr::metallic, share, "1 for a metal. With a map, the default is 1.");
    table.add("roughness", &Pbr::roughness, share, "0 for a mirror. With a map, the default is 1.");
    table.add("metallic_roughness_map", &Pbr::metallicRoughness, texture,
              "Its green multiplies `roughness`, and its blue `metallic`.");
    table.add("normal_map", &Pbr::normalMap, texture, "In tangent space, with green along +v.");
    table.add("normal_scale", &Pbr::normalScale, kinds::animatedNumber(), "How strongly that map bends the normal.");
    table.add("occlusion_map", &Pbr::occlusionMap, texture, "Its red dims the ambient light.");
    table.add("occlusion_strength", &Pbr::occlusionStrength, share, "How much of that map applies.");
    table.add("emission", &Pbr::emission, kinds::animatedColor(), "Its own light. With a map, the default is white.");
    table.add("emission_intensity", &Pbr::emissionIntensity, kinds::animatedNumber(atLeast(0)), "Multiplies it.");
    table.add("emission_map", &Pbr::emissionMap, texture, "Multiplies it too.");
    table.finish([](Reader& /*reader*/, const Json& value, Pbr& pbr) {
        if (pbr.metallicRoughness.texture && value.find("metallic") == nullptr) pbr.metallic = 1;
        if (pbr.metallicRoughness.texture && value.find("roughness") == nullptr) pbr.roughness = 1;
        if (pbr.emissionMap.texture && value.find("emission") == nullptr) pbr.emission = Color(1);
    });
    return table;
}

enum class MaterialType { Unlit, Lambert, Pbr, ShadowCatcher };

Kind<Material> materialTypeKind() {
    const Kind<MaterialType> words = kinds::choice<MaterialType>({{"unlit", MaterialType::Unlit},
                                                                  {"lambert", MaterialType::Lambert},
                                                                  {"pbr", MaterialType::Pbr},
                                                                  {"shadow_catcher", MaterialType::ShadowCatcher}});
    return {words.schema(), [words](Reader& reader, const Json& value, Material& material) {
                MaterialType type = MaterialType::Lambert;
                words.read(reader, value, type);
                if (type == MaterialType::Unlit) material.shading = Shading::Unlit;
                if (type == MaterialType::Pbr) material.shading = Shading::Pbr;
                material.shadowCatcher = type == MaterialType::ShadowCatcher;
                if (material.shadowCatcher) material.blend = Blend::Alpha;
            }};
}

void warnOfOtherTypesKeys(Reader& reader, const Json& value, const Material& material) {
    // Trying another type with `--set` is no mistake.
    if (const Json* type = value.find("type"); type != nullptr && type->overridden) return;
    if (material.shading != Shading::Unlit) {
        warnOfIdleKeys(reader, value, {"shadow_scale"}, R"(without "type": "unlit")");
    }
    if (material.shading != Shading::Pbr) {
        warnOfIdleKeys(reader, value,
                       {"metallic", "roughness", "metallic_roughness_map", "normal_map", "normal_scale",
                        "occlusion_map", "occlusion_strength", "emission", "emission_intensity", "emission_map"},
                       R"(without "type": "pbr")");
    }
}

}  // namespace

Kind<Material> materialKind() {
    const Kind<TextureLayer> texture = textureTable().kind();
    Table<Material> table("material");
    table.add("type", materialTypeKind(), "How light falls on it.").byDefault("`\"lambert\"`");
    table.add("color", &Material::color, kinds::animatedColor(), "Multiplies the albedo.");
    table.add("intensity", &Material::intensity, kinds::animatedNumber(atLeast(0)), "Multiplies the albedo's rgb.");
    table.add("textures", &Material::layers, kinds::oneOrList(texture, limits::textureLayers), "Layers, lowest first.");
    table.add("splat", &Material::splat, splatKind(texture), "Terrain: tiled layers, mixed by a control image.");
    table.add("lightmap", &Material::lightmap, lightmapKind(),
              "Baked light. It takes the ambient light's place, and multiplies an unlit material.");
    table.add("waves", &Material::waves, kinds::list(waveKind(), limits::waves), "They move its vertices.");
    table.add("height_ramp", &Material::heightRamp, kinds::optional(heightRampKind()),
              "Colours it by displaced height in model space.");
    table.add("blend", &Material::blend,
              kinds::choice<Blend>({{"opaque", Blend::Opaque},
                                    {"cutout", Blend::Cutout},
                                    {"alpha", Blend::Alpha},
                                    {"additive", Blend::Additive},
                                    {"multiply", Blend::Multiply}}),
              "`additive` adds rgb x alpha. The last three write no depth, and draw far to near after the rest.");
    table.add("cutoff", &Material::cutoff, kinds::animatedNumber(between(0, 1)),
              "The alpha from which `cutout` shows, and from which `cutout` and `alpha` cast shadows.");
    table
        .add("queue", &Material::queue, kinds::optional(kinds::integer(0, 5000)),
             "Lower draws first; above 2500, far draws before near.")
        .byDefault("2000; 2450 for `cutout`; 3000 if blended");
    table.add("cull", &Material::cull,
              kinds::choice<Cull>({{"back", Cull::Back}, {"front", Cull::Front}, {"none", Cull::None}}),
              "The side that is not drawn.");
    table.add("shadow_scale", &Material::shadowScale, kinds::animatedNumber(atLeast(0)),
              "For `unlit`: the factor where a shadow falls.");
    table.splice(&Material::pbr, pbrTable(texture));
    table.splice(&Material::shader, shaderTable());
    table.finish(warnOfOtherTypesKeys);
    table.finish(finishShaderMaterial);

    const Kind<Material> keys = table.kind();
    return {keys.schema(), [keys](Reader& reader, const Json& value, Material& material) {
                const int before = reader.expressions().usesOfCopy();
                keys.read(reader, value, material);
                material.usesCopy = reader.expressions().usesOfCopy() > before;
            }};
}

}  // namespace wavereel
