#include "scene/importing/settings.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace wavereel::importing {
namespace {

int samplesOf(const unity::Value& count) {
    return static_cast<int>(std::clamp<int64_t>(count.integer(), 1, 8));
}

void readQualityLevel(const unity::Value& level, ProjectSettings& settings) {
    const int64_t shadows = level["shadows"].integer(2);  // None, hard or all.
    settings.samples = samplesOf(level["antiAliasing"]);
    settings.sunShadows = {shadows != 0, shadowResolutionOf(level["shadowResolution"].integer(2))};
    settings.lampShadows = settings.sunShadows;
    settings.hasSoftShadows = shadows == 2;
    settings.shadowDistance = level["shadowDistance"].number();
}

void readUrpAsset(const unity::Value& asset, ProjectSettings& settings) {
    const auto shadowsOf = [&](const char* supported, const char* resolution) {
        const int64_t side = std::clamp<int64_t>(asset[resolution].integer(2048), 16, limits::shadowResolution);
        return ProjectSettings::Shadows{asset[supported].flag(true), static_cast<int>(side)};
    };
    settings.isUrp = true;
    settings.decodesIntensity = false;
    settings.usesTemperature = true;
    settings.allowsHdr = asset["m_SupportsHDR"].flag(true);
    settings.samples = samplesOf(asset["m_MSAA"]);
    settings.sunShadows = shadowsOf("m_MainLightShadowsSupported", "m_MainLightShadowmapResolution");
    settings.lampShadows = shadowsOf("m_AdditionalLightShadowsSupported", "m_AdditionalLightsShadowmapResolution");
    settings.hasSoftShadows = asset["m_SoftShadowsSupported"].flag(true);
    settings.shadowDistance = asset["m_ShadowDistance"].number();
}

}  // namespace

int shadowResolutionOf(int64_t level) {
    return 512 << std::clamp<int64_t>(level, 0, 3);
}

ProjectSettings readProjectSettings(AssetFiles& files) {
    unity::Project& project = files.context().project;
    const unity::Value& graphics = project.settings("GraphicsSettings");
    const unity::Value& quality = project.settings("QualitySettings");
    ProjectSettings settings{.isLinear = project.settings("ProjectSettings")["m_ActiveColorSpace"].integer() == 1,
                             .decodesIntensity = !graphics["m_LightsUseLinearIntensity"].flag(),
                             .usesTemperature = graphics["m_LightsUseColorTemperature"].flag()};

    const std::vector<unity::Value>& levels = quality["m_QualitySettings"].items;
    const auto current = static_cast<size_t>(quality["m_CurrentQuality"].integer());
    const unity::Value& level = levels.empty() ? quality[""] : levels[std::min(current, levels.size() - 1)];
    if (!levels.empty()) readQualityLevel(level, settings);

    for (const unity::Value* reference : {&level["customRenderPipeline"], &graphics["m_CustomRenderPipeline"]}) {
        settings.pipeline = files.locate(reference->reference(), {});
        // Reading a model asks for these settings.
        if (lowercase(settings.pipeline.file.extension().string()) != ".asset") continue;
        const unity::Value& asset = files.fieldsOf(settings.pipeline);
        if (!asset["m_RenderPipelineSettings"].isEmpty())
            throw InputError({settings.pipeline.file}, "this project uses HDRP, which is not supported");
        if (asset["m_MSAA"].isEmpty()) continue;
        readUrpAsset(asset, settings);
        break;
    }
    return settings;
}

}  // namespace wavereel::importing
