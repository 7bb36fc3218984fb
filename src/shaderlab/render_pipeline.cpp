#include "shaderlab/render_pipeline.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr std::array<std::string_view, 3> forwardLights{"DIRECTIONAL", "SPOT", "POINT"};
constexpr std::array<std::string_view, 3> forwardShadows{"SHADOWS_SCREEN", "SHADOWS_DEPTH", "SHADOWS_CUBE"};

constexpr LightMode forwardModes[] = {
    {.tags = "always"},
    {.tags = "untagged srpdefaultunlit", .shadowKeywords = forwardShadows},
    {.tags = "forwardbase",
     .macro = "UNITY_PASS_FORWARDBASE",
     .keywords = "LIGHTPROBE_SH",
     .lightKeywords = forwardLights,
     .shadowKeywords = forwardShadows},
    {.tags = "forwardadd",
     .lights = PassLights::EachOther,
     .macro = "UNITY_PASS_FORWARDADD",
     .lightKeywords = forwardLights,
     .shadowKeywords = forwardShadows},
    {.tags = "vertex", .lights = PassLights::Array, .yieldsTo = "forwardbase"},
    {.tags = "shadowcaster",
     .role = PassRole::ShadowCaster,
     .macro = "UNITY_PASS_SHADOWCASTER",
     .keywords = "SHADOWS_DEPTH"},
};

constexpr LightMode universalForward(std::string_view tags, int order) {
    return {.tags = tags,
            .order = order,
            .firstOnly = true,
            .keywords = "_SHADOWS_SOFT",
            .shadowKeywords = {"_MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE"},
            .otherLightKeywords = "_ADDITIONAL_LIGHTS",
            .otherShadowKeywords = "_ADDITIONAL_LIGHT_SHADOWS"};
}

constexpr LightMode universalModes[] = {
    universalForward("untagged srpdefaultunlit", 0),
    universalForward("universalforward lightweightforward", 1),
    universalForward("universalforwardonly", 2),
    {.tags = "shadowcaster",
     .role = PassRole::ShadowCaster,
     .lightKeywords = {"", "_CASTING_PUNCTUAL_LIGHT_SHADOW", "_CASTING_PUNCTUAL_LIGHT_SHADOW"}},
};

constexpr RenderPipeline renderPipelines[] = {
    {.tags = "untagged",
     .name = "the built-in pipeline's forward rendering",
     .modes = forwardModes,
     .otherTags = "deferred meta motionvectors prepassbase prepassfinal shadowcollector vertexlm vertexlmrgbm",
     .depthNeedsCaster = true},
    {.tags = "universalpipeline universalrenderpipeline lightweightpipeline",
     .name = "URP's forward rendering",
     .modes = universalModes,
     .otherTags = "depthonly depthnormals depthnormalsonly meta motionvectors xrmotionvectors universal2d "
                  "normalsrendering universalgbuffer picking sceneselectionpass",
     .isLinear = true,
     .shadowsBlended = true,
     .effectsSeeScene = true},
};

}  // namespace

bool LightMode::is(std::string_view tag) const {
    return !tag.empty() && isAmong(tag, tags);
}

std::set<std::string> LightMode::keywordsUnder(const Lighting& lighting) const {
    const auto index = static_cast<size_t>(lighting.light);
    std::set<std::string> names;
    for (std::string_view list :
         {keywords, lightKeywords[index], lighting.shadowed ? shadowKeywords[index] : "",
          lighting.hasOthers ? otherLightKeywords : "", lighting.othersShadowed ? otherShadowKeywords : ""}) {
        while (!list.empty()) names.emplace(takeField(list, ' '));
    }
    return names;
}

const LightMode* RenderPipeline::findMode(std::string_view lightMode) const {
    const auto found = std::ranges::find_if(
        modes, [&](const LightMode& mode) { return mode.is(lightMode.empty() ? "untagged" : lightMode); });
    return found == modes.end() ? nullptr : &*found;
}

const RenderPipeline& builtInPipeline() {
    return renderPipelines[0];
}

const RenderPipeline& universalPipeline() {
    return renderPipelines[1];
}

const RenderPipeline* findRenderPipeline(std::string_view tag) {
    const auto* found = std::ranges::find_if(renderPipelines, [&](const RenderPipeline& pipeline) {
        return isAmong(tag.empty() ? "untagged" : tag, pipeline.tags);
    });
    return found == std::end(renderPipelines) ? nullptr : found;
}

}  // namespace wavereel::shaderlab
