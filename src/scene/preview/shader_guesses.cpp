#include "scene/preview/shader_guesses.hpp"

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
    if (pass.isFullScreen || mentionsAny(shader, {"_BlitTexture"})) return true;
    const bool readsPicture = mentionsAny(shader, {"_MainTex", "_CameraDepthTexture", "_CameraDepthNormalsTexture"});
    const bool isUnlit = pass.mode->is("always") || pass.mode->is("untagged");
    if (!isUnlit || !readsPicture || shader.drawn().queue > 2500) return false;
    const shaderlab::RenderState state = pass.settings.resolve([](const std::string& /*property*/) { return 0.0f; });
    const bool hidden = shader.name.starts_with("Hidden/") || shader.findProperty("_MainTex") == nullptr;
    return state.depthTest == shaderlab::Comparison::Always ||
           (hidden && mentionsAny(shader, {"vert_img", "appdata_img"}));
}

/// Its passes that draw a picture, as the stage's colour space and fog will have them.
std::vector<const shaderlab::Program*> previewedPrograms(const shaderlab::Shader& shader) {
    shaderlab::Variant variant{.keywords = {"FOG_LINEAR", "DIRECTIONAL", "LIGHTPROBE_SH", "SHADOWS_SCREEN",
                                            "_MAIN_LIGHT_SHADOWS", "_SHADOWS_SOFT"},
                               .gamma = !shader.drawn().pipeline->isLinear};
    for (const shaderlab::Property& property : shader.properties)
        variant.keywords.insert(keywordOf(property, property.value.x));
    variant.keywords.erase("");
    std::vector<const shaderlab::Program*> programs;
    for (const shaderlab::Pass& pass : shader.drawn().passes) {
        if (!pass.mode->drawsSurface()) continue;
        try {
            programs.push_back(&pass.program(variant));
        } catch (const InputError&) {
            continue;  // Loading the stage reports it, if the keywords that were asked for have the mistake too.
        }
    }
    return programs;
}

bool speaksOfWater(const shaderlab::Shader& shader) {
    std::string names = shader.name;
    for (const shaderlab::Property& property : shader.properties) names += " " + property.name;
    names = lowercase(names);
    constexpr std::string_view words[] = {"wave", "water", "ocean", "river", "ripple", "flag"};
    return std::ranges::any_of(words, [&](std::string_view word) { return names.find(word) != std::string::npos; });
}

}  // namespace

ShaderUse guessUse(const shaderlab::Shader& shader) {
    if (mentionsAny(shader, {"unity_Projector", "_Projector"})) return ShaderUse::Projector;
    return isImageEffect(shader) ? ShaderUse::ImageEffect : ShaderUse::Surface;
}

std::string guessShape(const shaderlab::Shader& shader) {
    const bool lit = mentionsAny(shader, {"normal", "NORMAL", "surface"});
    if (lit && !speaksOfWater(shader)) return "sphere";
    const auto readsTime = [](const shaderlab::Stage& stage) {
        return stage.reads("_Time") || stage.reads("_SinTime") || stage.reads("_CosTime");
    };
    std::string shape = "sphere";
    for (const shaderlab::Program* program : previewedPrograms(shader)) {
        if (readsTime(*program->stages.front())) return "plane";
        if (readsTime(*program->stages.back())) shape = lit ? "plane" : "quad";
    }
    return shape;
}

std::set<std::string> scriptedUniforms(const shaderlab::Shader& shader) {
    std::set<std::string> names;
    for (const shaderlab::Program* program : previewedPrograms(shader)) {
        for (const shaderlab::DeclaredUniform& uniform : program->declared) {
            const std::string& name = uniform.name;
            const bool supplied = shader.findProperty(name) != nullptr || name.ends_with("_ST") ||
                                  name.ends_with("_TexelSize") || name.ends_with("_HDR");
            if (!supplied && program->reads(name)) names.insert(name);
        }
    }
    return names;
}

std::vector<StandIn> guessPatterns(const shaderlab::Shader& shader, ShaderUse use) {
    std::vector<StandIn> standIns;
    bool needsMain = use != ShaderUse::ImageEffect;
    for (const shaderlab::Property& property : shader.properties) {
        if (property.type != shaderlab::PropertyType::Texture || property.name.starts_with("_Camera")) continue;
        if (property.image) {
            needsMain = needsMain && property.image->file.empty();
            continue;
        }
        const auto named =
            [name = lowercase(property.name + " " + property.label)](std::initializer_list<std::string_view> words) {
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
