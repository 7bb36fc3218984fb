#include "render/shaderlab/shader_view.hpp"

#include <algorithm>

#include "render/bound_view.hpp"

namespace wavereel {
namespace {

using shaderlab::PassKind;

/// The brightest sun, which a base pass draws; -1 if there is none.
int mainLightOf(const ViewPlan& plan) {
    int chosen = -1;
    float brightest = -1;
    for (int index = 0; index < std::ssize(plan.state->lights); ++index) {
        const shader::LightBlock& light = plan.block.lights[plan.lightSlots[index]];
        const float brightness = glm::dot(light.color, glm::vec3(0.3f, 0.59f, 0.11f));
        if (light.isLocal != 0 || brightness <= brightest) continue;
        chosen = index;
        brightest = brightness;
    }
    return chosen;
}

bool reaches(const LightState& light, const Bounds& bounds) {
    const glm::vec3 position(light.worldFromLight[3]);
    // Half its size again, for what a vertex program may add.
    const glm::vec3 margin(0.25f * glm::length(bounds.size()));
    const glm::vec3 closest = glm::clamp(position, bounds.low - margin, bounds.high + margin);
    return light.type == LightType::Directional || glm::distance(position, closest) < light.range;
}

std::set<std::string> lightKeywords(PassKind kind, LightType type, bool shadowed) {
    if (kind == PassKind::ShadowCaster) return {"SHADOWS_DEPTH"};
    if (kind != PassKind::ForwardBase && kind != PassKind::ForwardAdd) return {};
    constexpr const char* lights[] = {"DIRECTIONAL", "SPOT", "POINT"};
    constexpr const char* shadows[] = {"SHADOWS_SCREEN", "SHADOWS_DEPTH", "SHADOWS_CUBE"};
    std::set<std::string> keywords{lights[static_cast<int>(type)]};
    if (shadowed) keywords.insert(shadows[static_cast<int>(type)]);
    if (kind == PassKind::ForwardBase) keywords.insert("LIGHTPROBE_SH");
    return keywords;
}

bool receivesShadows(const DrawBatch& batch) {
    return batch.object->receivesShadows && batch.material->queue <= lastOpaqueQueue;
}

bool hasPass(const ShaderMaterialState& material, PassKind kind) {
    return std::ranges::count(material.drawn().passes, kind, &shaderlab::Pass::kind) > 0;
}

/// The pass that draws the surface itself, rather than an outline before it or more light after it.
const shaderlab::Pass* chiefPassOf(const ShaderMaterialState& material) {
    const shaderlab::Pass* chief = nullptr;
    int bestRank = -1;
    for (const shaderlab::Pass& pass : material.drawn().passes) {
        if (pass.kind == PassKind::Grab || pass.kind == PassKind::ForwardAdd || pass.kind == PassKind::ShadowCaster)
            continue;
        const shaderlab::RenderState state = material.stateOf(pass);
        const int rank = (state.cull != shaderlab::CullMode::Front ? 4 : 0) + (state.depthWrite ? 2 : 0) +
                         (pass.kind == PassKind::ForwardBase ? 1 : 0);
        if (rank <= bestRank) continue;
        chief = &pass;
        bestRank = rank;
    }
    return chief;
}

}  // namespace

bool ShaderView::isNeeded(const SceneState& scene) {
    const auto hasShader = [](const MaterialState& material) { return material.shader != nullptr; };
    return scene.shaders != nullptr || std::ranges::any_of(scene.materials, hasShader);
}

ShaderView::ShaderView(RenderContext& context, gpu::Commands& commands, const BoundView& view, CameraPictures cameras,
                       bool depthOnly)
    : context_(context),
      commands_(commands),
      plan_(view.plan),
      runner_(context, commands, view.plan, view.viewSet, std::move(cameras)),
      mainLight_(mainLightOf(plan_)),
      vertexLights_(vertexLightUniforms(plan_)),
      batches_(plan_.draws.batches.size()) {
    for (int light = -1; light < std::ssize(plan_.state->lights); ++light) lights_[light] = lightUniforms(plan_, light);

    // A ShaderLab batch is never culled, so those in the maps are all among these.
    for (const uint32_t index : plan_.visible) {
        const DrawBatch& batch = plan_.draws.batches[index];
        BatchDraws& draws = batches_[index];
        if (plan_.mode == ViewMode::Color) planProjectors(batch, draws);
        if (batch.isBuiltIn() && draws.projected.empty()) continue;
        if (!batch.isBuiltIn()) planCaster(batch, draws);
        if (!batch.isBuiltIn() && plan_.mode == ViewMode::Color) planColor(batch, draws);
        draws.mesh = &view.meshOf(batch);
        draws.placements =
            streamPlacements(commands, std::span(plan_.draws.copies).subspan(batch.firstCopy, batch.copyCount));
    }
    if (plan_.state->shaders && plan_.mode == ViewMode::Color) planEffects();

    const bool needsSolids = plan_.mode != ViewMode::Color || !plan_.state->projectors.empty() || depthOnly ||
                             samples("_CameraDepthNormalsTexture");
    for (uint32_t index = 0; index < batches_.size() && needsSolids; ++index) {
        if (!plan_.draws.batches[index].isBuiltIn()) planSolid(plan_.draws.batches[index], batches_[index]);
    }
}

ShaderView::Draw ShaderView::prepare(const ShaderMaterialState& material, const shaderlab::Pass& pass,
                                     const ProgramRunner::Defaults& defaults, int light, bool shadowed,
                                     bool depthOnly) {
    Draw draw{.pass = &pass, .state = material.stateOf(pass), .light = light};
    if (pass.kind == PassKind::Grab) {
        grabs_ = true;
        return draw;
    }
    if (light >= 0 && shadowed) draw.shadowKind = plan_.maps.lights[light].kind;
    const LightType type = light >= 0 ? plan_.state->lights[light].type : LightType::Directional;
    draw.program = runner_.prepare(
        material, pass, {.keywords = lightKeywords(pass.kind, type, draw.shadowKind != 0), .depthOnly = depthOnly},
        defaults);
    usesStencil_ = usesStencil_ || draw.state.usesStencil();
    for (const shaderlab::TextureSlot& slot : draw.program.program->textures) sampled_.insert(slot.name);
    return draw;
}

void ShaderView::planColor(const DrawBatch& batch, BatchDraws& draws) {
    const ShaderMaterialState& material = *batch.material->shader;
    const auto add = [&](const shaderlab::Pass& pass, int light) {
        draws.color.push_back(prepare(material, pass, {batch.material}, light, receivesShadows(batch)));
    };
    const bool perPixel = hasPass(material, PassKind::ForwardBase);
    for (const shaderlab::Pass& pass : material.drawn().passes) {
        if (pass.kind == PassKind::ForwardAdd) {
            for (int light = 0; light < std::ssize(plan_.state->lights); ++light) {
                if (light != mainLight_ && reaches(plan_.state->lights[light], batch.bounds)) add(pass, light);
            }
        } else if (pass.kind != PassKind::ShadowCaster && !(pass.kind == PassKind::Vertex && perPixel)) {
            add(pass, mainLight_);
        }
    }
}

void ShaderView::planProjectors(const DrawBatch& batch, BatchDraws& draws) {
    if (!batch.isBuiltIn() && batch.material->shader->drawn().tag("ignoreprojector") == "true") return;
    for (int index = 0; index < std::ssize(plan_.state->projectors); ++index) {
        const ProjectorState& projector = plan_.state->projectors[index];
        if (projector.material < 0 || (batch.object->ignoredBy >> index & 1) != 0) continue;
        if (!Frustum(ViewCamera(projector.lens, 1).clipFromWorld).touches(batch.bounds)) continue;
        const ShaderMaterialState& material = *plan_.state->materials[projector.material].shader;
        for (const shaderlab::Pass& pass : material.drawn().passes) {
            if (pass.kind == PassKind::ShadowCaster || pass.kind == PassKind::ForwardAdd) continue;
            Draw& draw =
                draws.projected.emplace_back(prepare(material, pass, {.wrap = Wrap::Clamp}, mainLight_, false));
            draw.projector = index;
            // Its program is not the receiver's, and may round the same depth the other way.
            draw.state.offsetUnits = std::min(draw.state.offsetUnits, -1.0f);
        }
    }
}

void ShaderView::planCaster(const DrawBatch& batch, BatchDraws& draws) {
    const ShaderMaterialState& material = *batch.material->shader;
    if (!material.shader->shadowCaster) return;
    draws.caster = prepare(material, *material.shader->shadowCaster, {batch.material}, mainLight_, false, true);
}

// It shares its vertex stage with the pass as it is drawn in colour, and so lands on exactly the same depths.
void ShaderView::planSolid(const DrawBatch& batch, BatchDraws& draws) {
    const ShaderMaterialState& material = *batch.material->shader;
    if (const shaderlab::Pass* chief = chiefPassOf(material)) {
        draws.solid = prepare(material, *chief, {batch.material}, mainLight_, receivesShadows(batch), true);
    }
}

void ShaderView::planEffects() {
    for (const EffectState& effect : plan_.state->shaders->effects) {
        std::vector<BoundProgram>& programs = effects_.emplace_back();
        for (const int pass : effect.passes) {
            programs.push_back(runner_.prepare(effect.material, effect.material.drawn().passes[pass], {}, {}));
            for (const shaderlab::TextureSlot& slot : programs.back().program->textures) sampled_.insert(slot.name);
        }
    }
}

}  // namespace wavereel
