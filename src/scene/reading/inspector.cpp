#include "scene/reading/inspector.hpp"

#include <algorithm>

namespace wavereel {
namespace {

const ShaderValue* givenValue(const ShaderSettings& settings, std::string_view name) {
    const auto found = std::ranges::find(settings.values, name, &ShaderValue::name);
    return found == settings.values.end() || found->rows.empty() ? nullptr : &*found;
}

void enableGivenProperties(ShaderSettings& settings) {
    for (const shaderlab::Property& property : settings.shader->properties) {
        if (property.enables.empty()) continue;
        const bool hasImage = std::ranges::any_of(settings.textures, [&](const ShaderTexture& texture) {
            return texture.name == property.name && (texture.images || texture.camera >= 0);
        });
        if (hasImage || givenValue(settings, property.name) != nullptr) settings.keywords.insert(property.enables[0]);
    }
}

bool presetFits(const shaderlab::Preset& preset, const ShaderSettings& settings) {
    return std::ranges::all_of(preset.conditions, [&](const auto& condition) {
        const ShaderValue* given = givenValue(settings, condition.first);
        return condition.second == (given != nullptr ? given->rows[0].parts[0].at({})
                                                     : settings.shader->findProperty(condition.first)->value.x);
    });
}

}  // namespace

void applyInspector(ShaderSettings& settings) {
    enableGivenProperties(settings);
    if (givenValue(settings, "_SrcBlend") != nullptr || givenValue(settings, "_DstBlend") != nullptr) return;

    std::map<std::string, float> numbers;
    for (const shaderlab::Preset& preset : settings.shader->presets) {
        if (!presetFits(preset, settings)) continue;
        for (const auto& [name, number] : preset.values) numbers[name] = number;
        settings.keywords.insert(preset.keywords.begin(), preset.keywords.end());
        if (preset.queue) settings.queue = preset.queue;
    }
    for (const auto& [name, number] : numbers) {
        if (givenValue(settings, name) == nullptr)
            settings.values.push_back({.name = name, .rows = {AnimatedVec4(glm::vec4(number, 0, 0, 0))}});
    }
}

}  // namespace wavereel
