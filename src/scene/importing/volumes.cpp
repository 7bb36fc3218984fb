#include "scene/importing/volumes.hpp"

#include <algorithm>
#include <cmath>

#include "scene/importing/cameras.hpp"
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

struct Grading {
    int64_t toneMapper = 0;  ///< None, neutral or ACES.
    double stops = 0;
};

bool isOverridden(const Value& parameter) {
    return parameter["m_OverrideState"].orElse(parameter["overrideState"]).flag();
}

const Value& valueOfParameter(const Value& parameter) {
    return parameter["m_Value"].orElse(parameter["value"]);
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
            } else {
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

    Grading grading;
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
}

}  // namespace wavereel::importing
