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

bool hasAnyWord(const std::string& text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(
        words, [lower = lowercase(text)](std::string_view word) { return lower.find(word) != std::string::npos; });
}

/// Whether what it draws depends on which way its surface faces.
bool readsNormal(const shaderlab::Shader& shader) {
    return mentionsAny(shader, {"normal", "NORMAL", "surface", "normalOS", "normalVS", "normalWS", "viewDirectionWS",
                                "GRAPH_LIT", "LitPassVertex"}) ||
           shader.drawn().passes.front().mode->lights == shaderlab::PassLights::Array;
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

bool samplesAny(const shaderlab::Shader& shader, std::string_view names) {
    return std::ranges::any_of(previewedPrograms(shader), [&](const shaderlab::Program* program) {
        return std::ranges::any_of(program->textures,
                                   [&](const shaderlab::TextureSlot& slot) { return isAmong(slot.name, names); });
    });
}

/// Nothing marks one, but by convention it is unlit and opaque, reads the picture, and shows one of these signs. Empty
/// if it does not.
std::string_view signOfImageEffect(const shaderlab::Shader& shader) {
    const shaderlab::Pass& pass = shader.drawn().passes.front();
    if (pass.isFullScreen || mentionsAny(shader, {"_BlitTexture"})) return "it is a full-screen pass";
    const bool isUnlit = pass.mode->is("always") || pass.mode->is("untagged");
    if (!isUnlit || shader.drawn().queue > 2500) return {};
    const bool readsDepth = samplesAny(shader, "_CameraDepthTexture _CameraDepthNormalsTexture");
    const bool readsPicture = samplesAny(shader, "_MainTex");
    if (!readsDepth && !readsPicture) return {};
    const shaderlab::RenderState state = pass.settings.resolve([](const std::string& /*property*/) { return 0.0f; });
    if (state.depthTest == shaderlab::Comparison::Always) return "it reads a picture and has ZTest Always";
    if (readsNormal(shader) && !readsDepth) return {};
    if (shader.name.starts_with("Hidden/")) return "it reads a picture and is hidden";
    if (hasAnyWord(shader.name, {"image effect", "imageeffect", "postprocess", "post process", "post-process",
                                 "posteffect", "post effect"}))
        return "it reads a picture and its name says so";
    if (shader.findProperty("_MainTex") == nullptr && mentionsAny(shader, {"vert_img", "appdata_img"}))
        return "it uses the vertex function of one";
    return readsDepth && state.depthWrite && readsPicture &&
                   !mentionsAny(shader, {"ComputeScreenPos", "VPOS", "GraphInput"})
               ? "it reads a picture and its depth"
               : "";
}

bool speaksOf(const shaderlab::Shader& shader, std::initializer_list<std::string_view> words) {
    std::string names = shader.name;
    for (const shaderlab::Property& property : shader.properties) names += " " + property.name + " " + property.label;
    return hasAnyWord(names, words);
}

/// Whether its stages up to the rasteriser read the time, and whether its fragment stage does.
std::pair<bool, bool> movementOf(const shaderlab::Shader& shader) {
    std::pair<bool, bool> moves;
    for (const shaderlab::Program* program : previewedPrograms(shader)) {
        for (const std::shared_ptr<const shaderlab::Stage>& stage : program->stages) {
            (stage->kind == shaderlab::StageKind::Fragment ? moves.second : moves.first) |=
                stage->reads("_Time") || stage->reads("_SinTime") || stage->reads("_CosTime");
        }
    }
    return moves;
}

}  // namespace

Guess<ShaderUse> guessUse(const shaderlab::Shader& shader) {
    const shaderlab::SubShader& drawn = shader.drawn();
    if (drawn.tag("previewtype") == "skybox") return {ShaderUse::Sky, "its PreviewType says so"};
    if (drawn.tag("rendertype") == "background") return {ShaderUse::Sky, "its RenderType is Background"};
    constexpr int backgroundQueues = 1500;
    if (hasAnyWord(shader.name, {"skybox"}) && (drawn.queue < backgroundQueues || !readsNormal(shader)))
        return {ShaderUse::Sky, "its name says so"};
    if (mentionsAny(shader, {"unity_Projector", "_Projector"}))
        return {ShaderUse::Projector, "it reads a projector's matrix"};
    const std::string_view sign = signOfImageEffect(shader);
    return {sign.empty() ? ShaderUse::Surface : ShaderUse::ImageEffect, sign};
}

Guess<std::string> guessShape(const shaderlab::Shader& shader) {
    const std::string wanted = shader.drawn().tag("previewtype");
    if (isAmong(wanted, "plane sphere")) return {wanted == "plane" ? "quad" : "sphere", "its PreviewType says so"};
    if (addsTriangles(shader) && speaksOf(shader, {"grass", "terrain", "snow"}))
        return {"plane", "it speaks of the ground"};

    const bool isLit = readsNormal(shader);
    const bool isWater = speaksOf(shader, {"wave", "water", "ocean", "river", "ripple", "flag"});
    if (isLit && !isWater) return {"sphere", "it reads normals"};
    const auto [movesVertices, movesPattern] = movementOf(shader);
    if (movesVertices && (isWater || !addsTriangles(shader))) return {"plane", "its vertices move"};
    if (isLit)
        return movesPattern ? Guess<std::string>{"plane", "it moves and speaks of water"}
                            : Guess<std::string>{"sphere", "it reads normals"};
    const bool readsUv = mentionsAny(shader, {"uv", "uv0", "texcoord", "TRANSFORM_TEX"});
    const bool readsScene = mentionsAny(shader, {"_CameraDepthTexture", "SampleSceneDepth"});
    if (!addsTriangles(shader) && (movesPattern || (readsUv && !readsScene))) return {"quad", "it is a flat pattern"};
    return {"sphere", "nothing points to another shape"};
}

bool addsTriangles(const shaderlab::Shader& shader) {
    return std::ranges::any_of(shader.drawn().passes, &shaderlab::Pass::addsTriangles);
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

bool needsLateQueue(const shaderlab::Shader& shader) {
    return shader.drawn().queue <= 2500 && samplesAny(shader, "_CameraOpaqueTexture");
}

std::vector<StandIn> guessPatterns(const shaderlab::Shader& shader, ShaderUse use, const std::set<std::string>& lost) {
    std::vector<StandIn> standIns;
    bool needsMain = use != ShaderUse::ImageEffect;
    for (const shaderlab::Property& property : shader.properties) {
        if (property.type != shaderlab::PropertyType::Texture || property.name.starts_with("_Camera")) continue;
        const bool isLost = lost.contains(property.name);
        if (property.image && !isLost) {
            needsMain = needsMain && property.image->file.empty();
            continue;
        }
        const std::string names =
            property.name + " " + property.label + " " + (isLost ? property.image->file.stem().string() : "");
        const bool isMain = use != ShaderUse::ImageEffect && isAmong(property.name, "_MainTex _BaseMap");
        if (!property.srgb || hasAnyWord(names, {"bump", "normal"})) {
            standIns.push_back({property.name, "bumps"});
        } else if (hasAnyWord(names, {"noise", "dissolve", "burn", "cloud", "height", "disp", "distort", "detail"})) {
            standIns.push_back({property.name, "noise"});
        } else if (property.kind == shaderlab::TextureKind::Cube ||
                   (!hasAnyWord(names, {"ramp"}) && std::exchange(needsMain, use == ShaderUse::Sky)) || isLost ||
                   isMain) {
            standIns.push_back({property.name, use == ShaderUse::Projector ? "ring" : "grid"});
        }
    }
    return standIns;
}

}  // namespace wavereel
