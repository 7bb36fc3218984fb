#include "scene/importing/volumes.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "scene/importing/cameras.hpp"
#include "scene/importing/colors.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

using unity::Value;

struct Volume {
    const Node* node;
    Asset profile;
    double priority = 0;
    double weight = 1;
};

/// With Unity's defaults. Brightnesses are sRGB values.
struct VolumeBloom {
    double intensity = 0;
    double threshold = 1;
    double clamp = 65472;
    double scatter = 0.7;  ///< URP's.
    double diffusion = 7;  ///< The Post Processing package's: about the number of blurs that it adds up.
    glm::dvec4 tint{1};
};

struct Grading {
    int64_t toneMapper = 0;  ///< None, neutral or ACES.
    double stops = 0;
    VolumeBloom bloom;
};

bool isOverridden(const Value& parameter) {
    return parameter["m_OverrideState"].orElse(parameter["overrideState"]).flag();
}

const Value& valueOfParameter(const Value& parameter) {
    return parameter["m_Value"].orElse(parameter["value"]);
}

/// Returns whether nothing that shows is lost.
bool blendBloom(const Value& parameter, double weight, VolumeBloom& bloom) {
    const Value& value = valueOfParameter(parameter);
    const std::pair<std::string_view, double*> numbers[] = {{"intensity", &bloom.intensity},
                                                            {"threshold", &bloom.threshold},
                                                            {"clamp", &bloom.clamp},
                                                            {"scatter", &bloom.scatter},
                                                            {"diffusion", &bloom.diffusion}};
    for (const auto& [key, number] : numbers) {
        if (parameter.key == key) *number = std::lerp(*number, std::clamp(value.number(), 0.0, 65472.0), weight);
    }
    if (parameter.key == "tint" || parameter.key == "color") bloom.tint = glm::mix(bloom.tint, value.vector(), weight);
    return (parameter.key != "dirtIntensity" && parameter.key != "anamorphicRatio") || value.number() == 0;
}

/// The spreads are those whose blurs are on average as wide as Unity's at 1080p.
void putBloom(Json& output, const VolumeBloom& bloom, const ProjectSettings& settings) {
    if (bloom.intensity <= 0) return;
    const auto working = [&](const glm::dvec3& color) { return settings.isLinear ? decodedAsInUnity(color) : color; };
    glm::dvec3 tint = glm::max(working(bloom.tint), 0.0);
    if (settings.isUrp) tint /= std::max(glm::dot(tint, {0.2126, 0.7152, 0.0722}), 1e-3);  // It gives only the hue.
    const Brightness glow = brightnessOf(tint, settings.isLinear);
    const double diffusion = std::clamp(bloom.diffusion, 1.0, 10.0);
    const double share =
        settings.isUrp ? bloom.intensity : diffusion * (std::exp2(std::min(bloom.intensity, 200.0) / 10) - 1);

    Json& keys = put(output, "bloom", objectJson());
    putUnless(keys, "threshold", working(glm::dvec3(bloom.threshold)).x, 1);
    put(keys, "intensity", numberJson(share * glow.intensity));
    put(keys, "spread", numberJson(settings.isUrp ? 0.55 * std::min(bloom.scatter, 1.0) : 0.05 * diffusion));
    if (glm::distance(glow.color, glm::dvec4(1)) > 1e-4) put(keys, "tint", plainColorJson(glow.color));
    put(keys, "clamp", numberJson(std::min(working(glm::dvec3(bloom.clamp)).x, 65472.0)));
}

void applyVolume(const Volume& volume, Conversion& conversion, Grading& grading) {
    const Value& profile = conversion.files.fieldsOf(volume.profile);
    for (const Value& reference : profile["components"].orElse(profile["settings"]).items) {
        const Value& effect =
            conversion.files.fieldsOf(conversion.files.locate(reference.reference(), volume.profile.file));
        if (!effect["active"].flag() || !valueOfParameter(effect["enabled"]).flag(true)) continue;
        const std::string& name = effect["m_Name"].text;
        bool losesSome = false;
        for (const Value& parameter : effect.items) {
            if (!isOverridden(parameter) || parameter.key == "enabled") continue;
            if (parameter.key == "tonemapper" || (parameter.key == "mode" && name == "Tonemapping")) {
                grading.toneMapper = valueOfParameter(parameter).integer();
            } else if (parameter.key == "postExposure") {
                grading.stops = std::lerp(grading.stops, std::clamp(valueOfParameter(parameter).number(), -60.0, 60.0),
                                          volume.weight);
            } else if (name != "Bloom" || !blendBloom(parameter, volume.weight, grading.bloom)) {
                losesSome = true;
            }
        }
        if (losesSome && volume.node != nullptr) conversion.leftOut.add(*volume.node, "its volume's " + name);
    }
}

}  // namespace

void putVolumeSettings(Json& output, Conversion& conversion, const ProjectSettings& settings, const Node& camera) {
    const Part* layer = settings.isUrp ? urpDataOf(camera) : camera.findScriptWith("volumeLayer");
    const bool isOn = layer != nullptr && (*layer)["m_RenderPostProcessing"].flag(!settings.isUrp);
    conversion.leftOut.use(layer);
    std::vector<Volume> volumes;
    for (const Node& node : conversion.hierarchy.nodes()) {
        const Part* script = node.findScriptWith("sharedProfile");
        if (script == nullptr) continue;
        const bool isHeeded = isOn && node.isIn((*layer)["m_VolumeLayerMask"].orElse((*layer)["volumeLayer"]));
        if (isHeeded && !(*script)["m_IsGlobal"].orElse((*script)["isGlobal"]).flag()) continue;
        conversion.leftOut.use(script);
        const double weight = std::min((*script)["weight"].number(1), 1.0);
        if (isHeeded && weight > 0)
            volumes.push_back({&node, conversion.assetAt(*script, (*script)["sharedProfile"]),
                               (*script)["priority"].number(), weight});
    }
    if (!isOn) return;
    std::ranges::stable_sort(volumes, {}, &Volume::priority);

    Grading grading{.bloom = {.threshold = settings.isUrp ? 0.9 : 1}};
    conversion.attempt(*layer, [&] {
        const Value& pipeline = conversion.files.fieldsOf(settings.pipeline);
        applyVolume({nullptr, conversion.files.locate(pipeline["m_VolumeProfile"].reference(), settings.pipeline.file)},
                    conversion, grading);
        for (const Volume& volume : volumes) applyVolume(volume, conversion, grading);
    });
    if (grading.toneMapper == 1 || grading.toneMapper == 2)
        put(output, "tone_mapping", textJson(grading.toneMapper == 1 ? "neutral" : "aces"));
    // Our fit of the ACES curve gives mid grey the value that Unity's gives to a light this much stronger.
    const double light = std::exp2(grading.stops) / (grading.toneMapper == 2 ? 1.2 : 1);
    putUnless(output, "exposure", settings.isLinear ? light : std::pow(light, 1 / 2.2), 1);
    putBloom(output, grading.bloom, settings);
}

}  // namespace wavereel::importing
