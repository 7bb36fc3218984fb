// The light that comes from all around: ambient light, reflections and probes.

#include <bit>

#include <fmt/format.h>

#include "scene/document/scene_limits.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"
#include "scene/reading/shader_properties.hpp"
#include "scene/reading/shader_textures.hpp"

namespace wavereel {
namespace {

constexpr int mostProbeResolution = 1024;

Kind<CubePicture> cubePictureKind() {
    return {shaderTextureSchema(), [](Reader& reader, const Json& value, CubePicture& cube) {
                ShaderSettings read;
                readShaderUniform(
                    reader, value,
                    {.shape = shaderlab::DeclaredUniform::Shape::Texture, .kind = shaderlab::TextureKind::Cube}, read);
                if (!read.textures.empty()) cube = {read.textures[0].images, read.textures[0].srgb};
            }};
}

void finishAmbient(Reader& reader, const Json& value, Ambient& ambient) {
    const bool hasGradient = ambient.top || ambient.horizon || ambient.bottom;
    if (value.find("type") == nullptr && hasGradient) ambient.type = AmbientType::Gradient;
    if (ambient.type == AmbientType::Color) {
        warnOfIdleKeys(reader, value, {"top", "horizon", "bottom"}, R"(with "type": "color")");
        ambient.top = ambient.horizon = ambient.bottom = std::nullopt;
    } else if (value.find("intensity") == nullptr) {
        ambient.intensity = 1;
    }
}

void finishProbe(Reader& reader, const Json& value, const Probe& probe) {
    if (!std::has_single_bit(static_cast<unsigned>(probe.resolution)))
        reader.expected(*value.find("resolution"), "a power of two");
    if (probe.far <= probe.near) {
        const Json* far = value.find("far");
        reader.error(far != nullptr ? *far : value,
                     fmt::format("far ({}) must lie beyond near ({})", probe.far, probe.near));
    }
    if (probe.cube.faces) warnOfIdleKeys(reader, value, {"near", "far", "layers", "background"}, R"(beside "cube")");
}

}  // namespace

Kind<Ambient> ambientKind() {
    const auto color = kinds::optional(kinds::animatedColor());
    Table<Ambient> rows("ambient");
    rows.add("type", &Ambient::type,
             kinds::choice<AmbientType>(
                 {{"color", AmbientType::Color}, {"gradient", AmbientType::Gradient}, {"sky", AmbientType::Sky}}),
             "`sky` takes the light from the background; the colours then only fill `unity_AmbientSky` and its kin.")
        .byDefault("`gradient` with any of its colours, else `color`");
    rows.add("color", &Ambient::color, kinds::animatedColor(), "Of the light.");
    rows.add("top", &Ambient::top, color, "A gradient's light on what faces up.").byDefault("`color`");
    rows.add("horizon", &Ambient::horizon, color, "Its light from the sides.").byDefault("halfway");
    rows.add("bottom", &Ambient::bottom, color, "Its light on what faces down.").byDefault("`color`");
    rows.add("intensity", &Ambient::intensity, kinds::animatedNumber(atLeast(0)), "Multiplies the light.")
        .byDefault("0.25 for `color`, else 1");
    rows.finish(finishAmbient);
    return rows.kind();
}

Kind<Reflections> reflectionsKind() {
    Table<Reflections> rows("reflections");
    rows.add("cube", &Reflections::cube, cubePictureKind(), "It is reflected in place of the sky.");
    rows.add("intensity", &Reflections::intensity, kinds::animatedNumber(atLeast(0)), "Multiplies what is reflected.");
    return rows.kind();
}

Kind<std::vector<Probe>> probesKind() {
    Table<Probe> rows("probe");
    rows.splice(&Probe::placement, placementTable());
    rows.add("size", &Probe::size, kinds::animatedVec3(atLeast(0)),
             "Of its box, which keeps to the world's axes. Objects that touch the box reflect this probe.");
    rows.add("center", &Probe::center, kinds::animatedVec3(), "Of the box, from the probe's position.");
    rows.add("importance", &Probe::importance, kinds::integer(0, 32767),
             "Where boxes overlap the highest wins, then the one that holds most of the object, then the smallest.");
    rows.add("intensity", &Probe::intensity, kinds::animatedNumber(atLeast(0)), "Multiplies what is reflected.");
    rows.add("box_projection", &Probe::boxProjection, kinds::boolean(),
             "Its picture lies on the walls of the box, as suits a room, and not infinitely far away.");
    rows.add("resolution", &Probe::resolution, kinds::integer(16, mostProbeResolution),
             "The side of each of its six pictures: a power of two.");
    rows.add("cube", &Probe::cube, cubePictureKind(), "A picture to reflect, in place of drawing the scene.");
    rows.add("near", &Probe::near, kinds::floatNumber(above(0)), "Where its view begins.");
    rows.add("far", &Probe::far, kinds::floatNumber(above(0)), "Where it ends.");
    rows.add("layers", &Probe::layers, layersKind(), "It draws only objects in these.").byDefault("everything");
    rows.add("background", &Probe::backdrop, kinds::optional(kinds::animatedColor()), "What it shows behind them.")
        .byDefault("the scene's");
    rows.finish(finishProbe);
    return kinds::named(rows.kind(), "probe", limits::probes);
}

}  // namespace wavereel
