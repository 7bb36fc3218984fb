#include "scene/importing/environment.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "scene/document/scene_limits.hpp"
#include "scene/importing/cameras.hpp"
#include "scene/importing/colors.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

enum AmbientMode : uint8_t { FromSkybox = 0, FromGradient = 1 };

/// A camera's own skybox comes before the scene's. As in Unity, one that is lost is none.
std::optional<Json> skyOf(Conversion& conversion, const Part& saved, const Node* camera) {
    const Part* own = camera != nullptr ? camera->find("Skybox") : nullptr;
    conversion.leftOut.use(own);
    if (own != nullptr && (*own)["m_CustomSkybox"].reference().isNull()) own = nullptr;
    const Part& holder = own != nullptr ? *own : saved;
    const Asset material = conversion.assetAt(holder, holder[own != nullptr ? "m_CustomSkybox" : "m_SkyboxMaterial"]);
    const bool isSeen = camera == nullptr || clearsToSky(*camera->find("Camera"));
    std::optional<Json> sky;
    if (material.isNull()) return sky;
    conversion.attempt(holder, [&] {
        try {
            ImportedMaterial imported = conversion.materials.read(material);
            conversion.showTexturesOf(imported);
            sky = shaderKeysOf(std::move(imported));
        } catch (const InputError&) {
            if (isSeen || material.isPresent()) throw;
        }
    });
    return sky;
}

Json ambientOf(const Part& saved, bool hasSky, bool isLinear) {
    const int64_t mode = saved["m_AmbientMode"].integer();
    const bool isOfSky = mode == FromSkybox && hasSky;
    const double intensity = std::max(saved["m_AmbientIntensity"].number(1), 0.0);
    const std::array<glm::dvec3, 3> colors{saved["m_AmbientSkyColor"].orElse(saved["m_AmbientLight"]).vector(),
                                           saved["m_AmbientEquatorColor"].vector(),
                                           saved["m_AmbientGroundColor"].vector()};
    const auto working = [&](const glm::dvec3& color) { return isLinear ? decodedAsInUnity(color) : color; };
    Json ambient = objectJson();
    if (!isOfSky && mode != FromGradient) {
        const Brightness flat = brightnessOf(working(colors[0]), isLinear);
        put(ambient, "color", plainColorJson(flat.color));
        put(ambient, "intensity", numberJson(flat.intensity));
        return ambient;
    }
    if (isOfSky) put(ambient, "type", textJson("sky"));
    const double scale =
        isOfSky ? 1 : brightnessOf(working(glm::max(colors[0], glm::max(colors[1], colors[2]))), isLinear).intensity;
    constexpr const char* keys[] = {"top", "horizon", "bottom"};
    for (int index = 0; index < 3; ++index)
        put(ambient, keys[index], plainColorJson(brightnessOf(working(colors[index]) / scale, isLinear).color));
    put(ambient, "intensity", numberJson(isOfSky ? working(glm::dvec3(intensity)).r : scale));
    return ambient;
}

Json fogOf(const Part& saved) {
    const int64_t mode = saved["m_FogMode"].integer(3);
    Json fog = objectJson();
    put(fog, "mode", textJson(mode == 1 ? "linear" : (mode == 2 ? "exp" : "exp2")));
    put(fog, "color", plainColorJson(saved["m_FogColor"].vector(glm::dvec4(0.5))));
    if (mode != 1) {
        putUnless(fog, "density", std::max(saved["m_FogDensity"].number(0.01), 0.0), 0.01);
        return fog;
    }
    putUnless(fog, "start", saved["m_LinearFogStart"].number(), 0);
    putUnless(fog, "end", saved["m_LinearFogEnd"].number(300), 300);
    return fog;
}

std::optional<Json> cubeAt(Conversion& conversion, const Part& holder, const char* field) {
    ImportedMaterial user{.where = conversion.hierarchy.parts().whereIs(holder)};
    const shaderlab::Property cube{.name = "its reflection",
                                   .type = shaderlab::PropertyType::Texture,
                                   .kind = shaderlab::TextureKind::Cube,
                                   .srgb = true};
    return conversion.materials.texture(conversion.assetAt(holder, holder[field]), cube, user);
}

Json reflectionsOf(Conversion& conversion, const Part& saved) {
    Json reflections = objectJson();
    double intensity = std::max(saved["m_ReflectionIntensity"].number(1), 0.0);
    if (saved["m_DefaultReflectionMode"].flag()) {
        std::optional<Json> cube = cubeAt(conversion, saved, "m_CustomReflection");
        if (cube) put(reflections, "cube", std::move(*cube));
        intensity = cube ? intensity : 0;
    }
    putUnless(reflections, "intensity", intensity, 1);
    return reflections;
}

/// A baked probe is drawn anew, as baking would.
Json probeOf(Conversion& conversion, const Node& node, const Part& probe) {
    constexpr int64_t custom = 2;
    Json entry = conversion.placedAt(node, probe);
    std::erase_if(entry.items, [](const Json& member) { return member.key == "rotation"; });
    put(entry, "size", vectorJson(glm::max(glm::abs(probe["m_BoxSize"].vector(glm::dvec4(10))), 1e-4), 3));
    if (probe["m_BoxOffset"].vector() != glm::dvec4(0))
        put(entry, "center", vectorJson(probe["m_BoxOffset"].vector(), 3));
    putUnless(entry, "intensity", std::max(probe["m_IntensityMultiplier"].number(1), 0.0), 1);
    putUnless(entry, "importance", std::clamp(std::round(probe["m_Importance"].number(1)), 0.0, 1000.0), 1);
    if (probe["m_BoxProjection"].flag()) put(entry, "box_projection", flagJson(true));
    if (std::optional<Json> cube =
            probe["m_Mode"].integer() == custom ? cubeAt(conversion, probe, "m_CustomBakedTexture") : std::nullopt) {
        put(entry, "cube", std::move(*cube));
        return entry;
    }
    const double near = std::clamp(probe["m_NearClip"].number(0.3), 1e-3, 1e6);
    putUnless(entry, "near", near, 0.3);
    putUnless(entry, "far", std::max(probe["m_FarClip"].number(1000), 2 * near), 1000);
    putUnless(entry, "resolution",
              std::bit_ceil(static_cast<unsigned>(std::clamp<int64_t>(probe["m_Resolution"].integer(128), 16, 1024))),
              128);
    if (std::optional<Json> layers = conversion.layers.within(probe["m_CullingMask"]))
        put(entry, "layers", std::move(*layers));
    if (!clearsToSky(probe)) put(entry, "background", plainColorJson(probe["m_BackGroundColor"].vector()));
    return entry;
}

Json probesOf(Conversion& conversion) {
    Json probes = objectJson();
    UniqueNames names;
    for (const Node& node : conversion.hierarchy.nodes()) {
        const Part* probe = node.find("ReflectionProbe");
        if (probe != nullptr && probes.items.size() < limits::probes)
            put(probes, names.take(node.name), probeOf(conversion, node, *probe));
    }
    return probes;
}

}  // namespace

void putEnvironment(Json& document, Conversion& conversion, const ProjectSettings& settings, const Node* camera) {
    const std::deque<Part>& parts = conversion.hierarchy.parts().parts();
    const auto saved = std::ranges::find(parts, "RenderSettings", &Part::type);
    std::optional<Json> sky = saved != parts.end() ? skyOf(conversion, *saved, camera) : std::nullopt;
    const bool hasSky = sky.has_value();

    // A camera's alpha never reaches Unity's screen.
    const Part* clearing = camera != nullptr ? camera->find("Camera") : nullptr;
    Json color = plainColorJson(clearing != nullptr ? (*clearing)["m_BackGroundColor"].vector()
                                                    : glm::dvec4(49, 77, 121, 255) / 255.0);
    if (sky && clearing != nullptr && !clearsToSky(*clearing)) put(*sky, "backdrop", color);
    if (sky || color.text != "#000000") put(document, "background", std::move(sky).value_or(color));

    if (saved != parts.end()) {
        put(document, "ambient", ambientOf(*saved, hasSky, settings.isLinear));
        putUnlessEmpty(document, "reflections", reflectionsOf(conversion, *saved));
        if ((*saved)["m_Fog"].flag()) put(document, "fog", fogOf(*saved));
    }
    putUnlessEmpty(document, "probes", probesOf(conversion));
}

}  // namespace wavereel::importing
