#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"

namespace wavereel {

Table<Transmission> transmissionTable(const Kind<TextureLayer>& texture) {
    const Kind<AnimatedNumber> distance = kinds::animatedNumber(above(0));
    Table<Transmission> rows("transmission");
    rows.add("transmission", &Transmission::share, kinds::animatedNumber(between(0, 1)),
             "The share of its diffuse light that comes from behind it instead. With a map, the default is 1.");
    rows.add("transmission_map", &Transmission::shareMap, texture, "Its red multiplies that.");
    rows.add("ior", &Transmission::ior, kinds::animatedNumber(between(1, 10)),
             "The index of refraction, which also sets how much it reflects. Water's is 1.33.");
    rows.add("thickness", &Transmission::thickness, kinds::optional(kinds::animatedNumber(atLeast(0))),
             "How far light goes inside it, in model space. 0 is a thin wall, which bends nothing.")
        .byDefault("up to whatever lies behind it, as in water");
    rows.add("thickness_map", &Transmission::thicknessMap, texture, "Its green multiplies that.");
    rows.add("attenuation_color", &Transmission::attenuationColor, kinds::animatedColor(),
             "What white light becomes inside it...");
    rows.add("attenuation_distance", &Transmission::attenuationDistance, distance, "...after this many metres.");
    rows.add("deep_color", &Transmission::deepColor, kinds::optional(kinds::animatedColor()),
             "The albedo of murk, which is lit and hides what lies deep.")
        .byDefault("no murk");
    rows.add("deep_distance", &Transmission::deepDistance, distance, "The metres of murk that hide 95%.");
    rows.finish([](Reader& reader, const Json& value, Transmission& transmission) {
        if (value.find("thickness") == nullptr)
            warnOfIdleKeys(reader, value, {"thickness_map"}, R"(without a "thickness")");
        if (value.find("deep_color") == nullptr)
            warnOfIdleKeys(reader, value, {"deep_distance"}, R"(without a "deep_color")");
        if (value.find("transmission") != nullptr) return;
        if (transmission.shareMap.texture) {
            transmission.share = 1;
            return;
        }
        warnOfIdleKeys(reader, value, {"thickness", "attenuation_color", "attenuation_distance", "deep_color"},
                       R"(without "transmission")");
    });
    return rows;
}

Kind<Foam> foamKind(const Kind<TextureLayer>& texture) {
    Table<Foam> rows("foam");
    rows.add("width", &Foam::width, kinds::animatedNumber(atLeast(0)), "How far from things it reaches, in metres.");
    rows.add("color", &Foam::color, kinds::animatedColor(), "Its albedo. Alpha is its opacity.");
    rows.add("size", &Foam::size, kinds::animatedNumber(above(0)), "Of the patches into which it breaks, in metres.");
    rows.add("speed", &Foam::speed, kinds::animatedNumber(), "How many times a second they change.");
    rows.add("texture", &Foam::pattern, texture,
             "In place of those patches: foam reaches as far as its red is bright.");
    rows.shorthand("width");
    return rows.kind();
}

void finishWaterMaterial(Reader& reader, const Json& value, Material& material) {
    if (material.shader) return;
    const bool transmits = value.find("transmission") != nullptr || value.find("transmission_map") != nullptr;
    if (transmits || material.reflection == Reflection::Planar) {
        if (value.find("type") == nullptr) material.shading = Shading::Pbr;
        if (value.find("roughness") == nullptr && !material.pbr.metallicRoughness.texture) material.pbr.roughness = 0;
    }
    // They take the splat's places among a material's textures.
    if (material.splat.control.texture)
        refuseKeys(reader, value, {"transmission", "transmission_map", "foam"}, R"(cannot go with a "splat")");
}

}  // namespace wavereel
