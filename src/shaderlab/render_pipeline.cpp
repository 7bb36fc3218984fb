#include "shaderlab/render_pipeline.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr std::array<std::string_view, 3> forwardLights{"DIRECTIONAL", "SPOT", "POINT"};
constexpr std::array<std::string_view, 3> forwardShadows{"SHADOWS_SCREEN", "SHADOWS_DEPTH", "SHADOWS_CUBE"};

constexpr LightMode forwardModes[] = {
    {.tags = "untagged always srpdefaultunlit"},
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

constexpr RenderPipeline renderPipelines[] = {
    {.tag = "",
     .name = "the built-in pipeline's forward rendering",
     .modes = forwardModes,
     .otherTags = "deferred meta motionvectors prepassbase prepassfinal shadowcollector vertexlm vertexlmrgbm"},
};

}  // namespace

bool LightMode::is(std::string_view tag) const {
    return !tag.empty() && isAmong(tag, tags);
}

std::set<std::string> LightMode::keywordsUnder(LightKind light, bool shadowed) const {
    const auto index = static_cast<size_t>(light);
    std::set<std::string> names;
    for (std::string_view list : {keywords, lightKeywords[index], shadowed ? shadowKeywords[index] : ""}) {
        while (!list.empty()) names.emplace(takeField(list, ' '));
    }
    return names;
}

const LightMode* RenderPipeline::findMode(std::string_view lightMode) const {
    const auto found = std::ranges::find_if(
        modes, [&](const LightMode& mode) { return mode.is(lightMode.empty() ? "untagged" : lightMode); });
    return found == modes.end() ? nullptr : &*found;
}

const RenderPipeline* findRenderPipeline(std::string_view tag) {
    const auto* found = std::ranges::find(renderPipelines, tag, &RenderPipeline::tag);
    return found == std::end(renderPipelines) ? nullptr : found;
}

}  // namespace wavereel::shaderlab
