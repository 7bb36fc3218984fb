#include "scene/shader_preview.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace wavereel {
namespace {

bool mentionsAny(const shaderlab::Shader& shader, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(shader.drawn().passes, [&](const shaderlab::Pass& pass) {
        return std::ranges::any_of(names, [&](std::string_view name) { return pass.mentions(name); });
    });
}

/// Nothing marks one. By convention it is unlit, reads the picture, and turns the depth test off or is hidden.
bool isImageEffect(const shaderlab::Shader& shader) {
    const shaderlab::Pass& pass = shader.drawn().passes.front();
    const bool readsPicture = mentionsAny(shader, {"_MainTex", "_CameraDepthTexture", "_CameraDepthNormalsTexture"});
    if (pass.kind != shaderlab::PassKind::Always || !readsPicture || shader.drawn().queue > 2500) return false;
    const shaderlab::RenderState state = pass.settings.resolve([](const std::string& /*property*/) { return 0.0f; });
    const bool hidden = shader.name.starts_with("Hidden/") || shader.findProperty("_MainTex") == nullptr;
    return state.depthTest == shaderlab::Comparison::Always ||
           (hidden && mentionsAny(shader, {"vert_img", "appdata_img"}));
}

}  // namespace

ShaderUse guessUse(const shaderlab::Shader& shader) {
    if (mentionsAny(shader, {"unity_Projector", "_Projector"})) return ShaderUse::Projector;
    return isImageEffect(shader) ? ShaderUse::ImageEffect : ShaderUse::Surface;
}

std::string guessShape(const shaderlab::Shader& shader) {
    const bool flat =
        mentionsAny(shader, {"_Time", "_SinTime", "_CosTime"}) && !mentionsAny(shader, {"normal", "NORMAL", "surface"});
    return flat ? "plane" : "sphere";
}

std::vector<StandIn> guessPatterns(const shaderlab::Shader& shader, ShaderUse use) {
    std::vector<StandIn> standIns;
    bool needsMain = use != ShaderUse::ImageEffect;
    for (const shaderlab::Property& property : shader.properties) {
        if (property.type != shaderlab::PropertyType::Texture) continue;
        const auto named = [name = lowercase(property.name)](std::initializer_list<std::string_view> words) {
            return std::ranges::any_of(words,
                                       [&](std::string_view word) { return name.find(word) != std::string::npos; });
        };
        if (!property.srgb || named({"bump", "normal"})) {
            standIns.push_back({property.name, "bumps"});
        } else if (named({"noise", "dissolve", "burn", "cloud", "height", "disp", "distort", "detail"})) {
            standIns.push_back({property.name, "noise"});
        } else if (property.kind == shaderlab::TextureKind::Cube ||
                   (!named({"ramp"}) && std::exchange(needsMain, false))) {
            standIns.push_back({property.name, use == ShaderUse::Projector ? "ring" : "grid"});
        }
    }
    return standIns;
}

}  // namespace wavereel
