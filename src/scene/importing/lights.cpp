#include "scene/importing/lights.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "scene/importing/colors.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

enum LightKind : uint8_t { SpotLight, DirectionalLight, PointLight };

struct SceneLight {
    const Node* node;
    const Part* light;
    int64_t kind;
    double strength;
};

/// The strongest first, and suns before all others.
std::vector<SceneLight> lightsByStrength(Conversion& conversion) {
    std::vector<SceneLight> lights;
    for (const Node& node : conversion.hierarchy.nodes()) {
        const Part* light = node.find("Light");
        const int64_t kind = light != nullptr ? (*light)["m_Type"].integer(PointLight) : -1;
        if (kind < SpotLight || kind > PointLight) continue;
        conversion.leftOut.use(node.findScriptWith("m_UsePipelineSettings"));
        const glm::dvec4 color = (*light)["m_Color"].vector(glm::dvec4(1));
        const double reach = kind == DirectionalLight ? 1 : numberJson((*light)["m_Range"].number(10)).number;
        lights.push_back(
            {&node, light, kind,
             (color.r + color.g + color.b) * numberJson((*light)["m_Intensity"].number(1)).number * reach});
    }
    std::ranges::stable_sort(lights, std::greater(), [](const SceneLight& light) {
        return std::pair(light.kind == DirectionalLight, light.strength);
    });
    return lights;
}

void putLightColor(Json& entry, const SceneLight& source, const ProjectSettings& settings, Animation& animation) {
    const Part& light = *source.light;
    glm::dvec4 color = glm::max(light["m_Color"].vector(glm::dvec4(1)), 0.0);
    double intensity = std::max(light["m_Intensity"].number(1), 0.0);
    const bool decodesProduct = settings.isLinear && settings.decodesIntensity;
    const bool hasTemperature = settings.isLinear && settings.usesTemperature && light["m_UseColorTemperature"].flag();
    const Animation::Track* track = animation.take(*source.node, "m_Intensity");

    double factor = 1;
    if ((decodesProduct && intensity != 1 && track == nullptr) || hasTemperature ||
        std::max({color.r, color.g, color.b}) > 1) {
        glm::dvec3 working = color;
        if (decodesProduct && track == nullptr) working *= std::exchange(intensity, 1);
        if (settings.isLinear) working = decodedAsInUnity(working);
        if (hasTemperature) working *= colorOfTemperature(light["m_ColorTemperature"].number(6570));
        const Brightness brightness = brightnessOf(working, settings.isLinear);
        color = brightness.color;
        factor = brightness.intensity;
    }
    Json written = animation.moves(*source.node, "m_Color.")
                       ? animation.vector(*source.node, "m_Color", "rgb", color, between(0, 1))
                       : plainColorJson(color);
    if (written.text != "#ffffff") put(entry, "color", std::move(written));
    if (track == nullptr) return putUnless(entry, "intensity", factor * intensity, 1);
    std::vector<Sample> samples = flatten(track->curve, track->playback.length);
    for (Sample& sample : samples) {
        sample.value = std::max(sample.value, 0.0);
        sample.value = factor * (decodesProduct ? decodedAsInUnity(glm::dvec3(sample.value)).r : sample.value);
    }
    put(entry, "intensity", animation.keys(std::move(samples), track->playback));
}

/// Nothing if it throws none.
std::optional<Json> shadowsOf(const SceneLight& source, const ProjectSettings& settings) {
    const unity::Value& saved = (*source.light)["m_Shadows"];
    const ProjectSettings::Shadows& quality =
        source.kind == DirectionalLight ? settings.sunShadows : settings.lampShadows;
    const int64_t mode = saved["m_Type"].integer();  // None, hard or soft.
    if (mode == 0 || !quality.isOn) return std::nullopt;
    Json shadows = objectJson();
    if (mode == 1 || !settings.hasSoftShadows) put(shadows, "mode", textJson("hard"));
    const int64_t level = settings.isUrp ? -1 : saved["m_Resolution"].integer(-1);
    putUnless(shadows, "resolution", level < 0 ? quality.resolution : shadowResolutionOf(level), 2048);
    putUnless(shadows, "strength", std::clamp(saved["m_Strength"].number(1), 0.0, 1.0), 1);
    if (source.kind == DirectionalLight && settings.shadowDistance > 0)
        put(shadows, "distance", numberJson(settings.shadowDistance));
    return shadows;
}

void putCookie(Json& entry, Conversion& conversion, const SceneLight& source) {
    const Part& light = *source.light;
    if (source.kind == PointLight) return conversion.leftOut.add(*source.node, "its light's cookie");
    ImportedMaterial user{.where = conversion.hierarchy.parts().whereIs(light)};
    const shaderlab::Property property{.name = "its cookie", .type = shaderlab::PropertyType::Texture, .srgb = true};
    std::optional<Json> cookie =
        conversion.materials.texture(conversion.assetAt(light, light["m_Cookie"]), property, user);
    if (!cookie) return;
    conversion.showTexturesOf(user);
    put(entry, "cookie", std::move(*cookie));
    if (source.kind != DirectionalLight) return;
    const unity::Value& sides = light["m_CookieSize2D"];
    putUnless(entry, "cookie_size", std::max(sides["x"].orElse(light["m_CookieSize"]).number(10), 1e-4), 10);
}

Json lightEntry(Conversion& conversion, const SceneLight& source, const ProjectSettings& settings) {
    const auto& [node, light, kind, strength] = source;
    Json entry = conversion.placedAt(*node, *light);
    if (kind != DirectionalLight) {
        put(entry, "type", textJson(kind == SpotLight ? "spot" : "point"));
        std::ranges::rotate(entry.items, entry.items.end() - 1);
    }
    putLightColor(entry, source, settings, conversion.animation);
    const auto putMoving = [&](const char* key, const char* field, double usual, double most) {
        Json value = conversion.animation.number(*node, field, (*light)[field].number(usual), between(1e-4, most));
        if (value.number != usual) put(entry, key, std::move(value));
    };
    if (kind != DirectionalLight) putMoving("range", "m_Range", 10, Range::largest);
    if (kind == SpotLight) putMoving("angle", "m_SpotAngle", 30, 179);
    // The built-in pipeline saves it too, but does not use it.
    if (const double inner = (*light)["m_InnerSpotAngle"].number(-1); kind == SpotLight && settings.isUrp && inner >= 0)
        put(entry, "inner_angle", conversion.animation.number(*node, "m_InnerSpotAngle", std::min(inner, 179.0)));
    if (!(*light)["m_Cookie"].reference().isNull()) putCookie(entry, conversion, source);
    return entry;
}

}  // namespace

Json lightsOf(Conversion& conversion, const ProjectSettings& settings) {
    Json lights = objectJson();
    UniqueNames names;
    int shadowed = 0;
    for (const SceneLight& source : lightsByStrength(conversion)) {
        std::optional<Json> layers = conversion.layers.within((*source.light)["m_CullingMask"]);
        conversion.leftOut.use(source.light);
        if (layers && layers->items.empty()) continue;
        if (lights.items.size() == limits::lights) {
            conversion.report(
                Severity::Warning, *source.light,
                fmt::format("this light and all weaker ones are left out, since the limit is {}", limits::lights));
            break;
        }
        Json& entry = put(lights, names.take(source.node->name), lightEntry(conversion, source, settings));
        if (layers) put(entry, "layers", std::move(*layers));
        std::optional<Json> shadows = shadowsOf(source, settings);
        // URP has a map for its main sun, and for no other.
        if (settings.isUrp && source.kind == DirectionalLight && lights.items.size() > 1) shadows.reset();
        if (shadows && ++shadowed == limits::shadowedLights + 1) {
            conversion.report(Severity::Warning, *source.light,
                              fmt::format("this light and all weaker ones throw no shadows, since only {} can",
                                          limits::shadowedLights));
        }
        if (!shadows || shadowed > limits::shadowedLights) {
            put(entry, "shadows", textJson("none"));
        } else if (!shadows->items.empty()) {
            put(entry, "shadows", std::move(*shadows));
        }
    }
    return lights;
}

}  // namespace wavereel::importing
