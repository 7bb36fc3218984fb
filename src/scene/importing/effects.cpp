#include "scene/importing/effects.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "scene/importing/cameras.hpp"
#include "scene/importing/json_values.hpp"
#include "scene/importing/script_effects.hpp"

namespace wavereel::importing {
namespace {

using unity::Value;

Asset rendererOf(const Node& camera, const Asset& pipeline, AssetFiles& files) {
    const Value& asset = files.fieldsOf(pipeline);
    const std::vector<Value>& renderers = asset["m_RendererDataList"].items;
    const Part* own = urpDataOf(camera);
    auto index = static_cast<size_t>(own != nullptr ? (*own)["m_RendererIndex"].integer(-1) : -1);
    if (index >= renderers.size()) index = static_cast<size_t>(asset["m_DefaultRendererIndex"].integer());
    return index < renderers.size() ? files.locate(renderers[index].reference(), pipeline.file) : Asset();
}

std::vector<Json> fullScreenPasses(Conversion& conversion, const Asset& renderer, const Node& camera) {
    AssetFiles& files = conversion.files;
    std::multimap<int64_t, Json> byInjectionPoint;
    for (const Value& reference : files.fieldsOf(renderer)["m_RendererFeatures"].items) {
        const Value& feature = files.fieldsOf(files.locate(reference.reference(), renderer.file));
        if (feature.isEmpty() || !feature["m_Active"].flag(true)) continue;
        const Asset material = files.locate(feature["passMaterial"].reference(), renderer.file);
        if (material.isNull() || feature["injectionPoint"].isEmpty()) {
            conversion.leftOut.add(camera, "the renderer feature " + feature["m_Name"].text);
            continue;
        }
        const ImportedMaterial imported = conversion.materials.read(material);
        conversion.showTexturesOf(imported);
        Json effect = shaderKeysOf(imported);
        const int64_t last = std::ssize(imported.shader->drawn().passes) - 1;
        if (last > 0)
            put(effect, "passes",
                numberJson(static_cast<double>(std::clamp<int64_t>(feature["passIndex"].integer(), 0, last))));
        byInjectionPoint.emplace(feature["injectionPoint"].integer(), std::move(effect));
    }
    std::vector<Json> effects;
    for (auto& [point, effect] : byInjectionPoint) effects.push_back(std::move(effect));
    return effects;
}

}  // namespace

Json effectsOf(Conversion& conversion, const ProjectSettings& settings, const Node& camera) {
    Json effects = listJson();
    if (settings.isUrp) {  // It calls no script's OnRenderImage.
        conversion.attempt(*camera.find("Camera"), [&] {
            effects.items =
                fullScreenPasses(conversion, rendererOf(camera, settings.pipeline, conversion.files), camera);
        });
        return effects;
    }
    for (const Part* script : camera.components) {
        if (script->type() != "MonoBehaviour" || !script->isEnabled()) continue;
        std::vector<Json> guessed = guessEffects(conversion, *script, settings.isLinear);
        if (guessed.empty()) continue;
        conversion.report(Severity::Note, *script,
                          fmt::format("{} is probably an image effect, so {} is among the camera's effects; its passes "
                                      "and values are guessed",
                                      scriptName(*script, conversion.hierarchy),
                                      std::filesystem::path(guessed[0].find("shader")->text).filename().string()));
        std::ranges::move(guessed, std::back_inserter(effects.items));
    }
    return effects;
}

}  // namespace wavereel::importing
