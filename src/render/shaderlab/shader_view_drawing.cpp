#include <algorithm>

#include "render/shaderlab/pass_state.hpp"
#include "render/shaderlab/shader_view.hpp"
#include "render/shaderlab/textures.hpp"

namespace wavereel {
namespace {

constexpr float largestHalf = 6e4f;

/// For a target whose top row is first.
void setRows(UniformValues& values, int height) {
    values.set("wr_Rows", glm::vec4(height, -1, 0, 0));
}

bool takesFog(const shaderlab::Program& program) {
    return std::ranges::any_of(
        std::array{program.vertex.get(), program.fragment.get()}, [](const shaderlab::Stage* stage) {
            return std::ranges::count(stage->uniforms, "unity_FogColor", &shaderlab::Uniform::name) > 0;
        });
}

}  // namespace

const UniformValues& ShaderView::uniformsOfLight(const Draw& draw) const {
    return draw.pass->kind == shaderlab::PassKind::Vertex ? vertexLights_ : lights_.at(draw.light);
}

void ShaderView::drawDepth(const Draw& draw, uint32_t batch, gpu::GraphicsSpec spec, const UniformValues& view) {
    const BatchDraws& draws = batches_[batch];
    spec.mirrored = plan_.draws.batches[batch].mirrored;
    spec.constants = {0};  // The shadow maps may be what is being drawn.
    spec.blend.channels = 0;
    runner_.draw(draw.program, std::move(spec),
                 {*draws.mesh, draws.placements, 0, plan_.draws.batches[batch].copyCount},
                 {.light = &uniformsOfLight(draw), .view = &view});
}

void ShaderView::drawIntoMap(uint32_t batch, const Tile& tile, const gpu::TargetFormats& formats) {
    const BatchDraws& draws = batches_[batch];
    const bool forLight = tile.kind == TileKind::Shadow;
    std::optional<Draw> draw = draws.caster || forLight ? draws.caster : draws.solid;
    if (!draw) return;
    if (forLight) draw->light = tile.owner;

    // Only the product of the map's view and projection is known, and any view will factor it.
    const glm::mat4& worldFromView = forLight ? plan_.state->lights[tile.owner].worldFromLight
                                              : plan_.state->projectors[tile.owner].lens.worldFromView;
    UniformValues view = viewUniforms(worldFromView, tile.clipFromWorld * worldFromView, tile.clipFromWorld);
    setRows(view, tile.origin.y + tile.resolution);

    const bool bothSides = !forLight || plan_.draws.batches[batch].object->casting == Casting::TwoSided;
    drawDepth(*draw, batch,
              {.targets = formats,
               .cull = bothSides ? VkCullModeFlags{VK_CULL_MODE_NONE} : pipelineStateOf(draw->state).cull,
               // A sun's map begins at the casters' bounds, which a vertex program may pass.
               .depthClamp = forLight && plan_.state->lights[tile.owner].type == LightType::Directional},
              view);
}

void ShaderView::beginView(const SamplePass& pass, const gpu::Targets& targets, const gpu::TargetFormats& formats) {
    const ViewCamera& camera = plan_.camera;
    view_ = viewUniforms(camera.lens.worldFromView, jittered(camera.clipFromView, pass, plan_.size),
                         jittered(camera.clipFromWorld, pass, plan_.size));
    setRows(view_, plan_.size.height);
    targets_ = targets;
    targets_.clearColor.reset();
    targets_.clearDepth = false;
    formats_ = formats;
    grabbed_.clear();
}

void ShaderView::drawColor(uint32_t batch) {
    const std::vector<Draw>& passes = batches_[batch].color;
    const DrawBatch& copies = plan_.draws.batches[batch];
    // Blended copies go far to near, each with all of its passes.
    const bool oneByOne = passes.size() > 1 && copies.material->queue > lastOpaqueQueue;
    const uint32_t step = oneByOne ? 1 : copies.copyCount;
    for (uint32_t first = 0; first < copies.copyCount; first += step) {
        for (const Draw& draw : passes) drawPass(draw, batch, first, step);
    }
    paint(batch);
}

void ShaderView::drawProjectors(uint32_t batch) {
    for (const Draw& draw : batches_[batch].projected) drawPass(draw, batch, 0, plan_.draws.batches[batch].copyCount);
}

void ShaderView::drawPass(const Draw& draw, uint32_t batch, uint32_t firstCopy, uint32_t copyCount) {
    if (draw.pass->kind == shaderlab::PassKind::Grab) return grab(*draw.pass);
    gpu::GraphicsSpec spec = pipelineStateOf(draw.state);
    spec.targets = formats_;
    spec.mirrored = plan_.draws.batches[batch].mirrored;
    spec.constants = {draw.shadowKind};

    std::pair<float, float> alpha{0, 0};
    if (plan_.transparent && !spec.alphaToCoverage) {
        alpha = keepCoverageInAlpha(spec.blend);
    } else if (plan_.toneMapping != ToneMapping::None && !plan_.transparent) {
        spec.blend.channels &= ~VkColorComponentFlags{VK_COLOR_COMPONENT_A_BIT};  // Tone mapping divides by it.
    }
    UniformValues own;
    own.set("wr_Output", glm::vec4(alpha.first, largestHalf, alpha.second, 0));
    if (draw.projector >= 0) addProjectorUniforms(plan_, draw.projector, own);

    const BatchDraws& draws = batches_[batch];
    const bool underSpot = draw.light >= 0 && plan_.state->lights[draw.light].type == LightType::Spot;
    runner_.draw(draw.program, std::move(spec), {*draws.mesh, draws.placements, firstCopy, copyCount},
                 {.pass = &own, .light = &uniformsOfLight(draw), .view = &view_, .underSpot = underSpot});
}

/// A named GrabPass serves every object that names it; one without a name is taken again for each.
void ShaderView::grab(const shaderlab::Pass& pass) {
    if (!pass.grabTexture.empty() && !grabbed_.insert(pass.grabTexture).second) return;
    const std::string name = pass.grabTexture.empty() ? "_GrabTexture" : pass.grabTexture;
    commands_.endDrawing();
    gpu::DeviceImage& picture = targets_.resolve != nullptr ? *targets_.resolve : *targets_.color;
    runner_.share(name,
                  copyPicture(context_, commands_, picture, pictureSpec("the grab " + name, plan_.size, formats_.color),
                              RowOrderChange::TurnOver));
    commands_.beginDrawing(targets_);
}

void ShaderView::drawCaster(uint32_t batch) {
    if (const std::optional<Draw>& caster = batches_[batch].caster) {
        drawDepth(*caster, batch, {.targets = formats_, .cull = pipelineStateOf(caster->state).cull}, view_);
    }
}

void ShaderView::drawSolid(uint32_t batch) {
    if (const std::optional<Draw>& solid = batches_[batch].solid) {
        drawDepth(*solid, batch, {.targets = formats_, .cull = pipelineStateOf(solid->state).cull}, view_);
    }
}

void ShaderView::drawOverlay(uint32_t batch, gpu::GraphicsSpec spec, const glm::vec4& wireColor) {
    const BatchDraws& draws = batches_[batch];
    spec.fragment = context_.shader("shaderlab_overlay.frag");
    spec.targets = formats_;
    spec.cull = pipelineStateOf(draws.solid->state).cull;
    spec.mirrored = plan_.draws.batches[batch].mirrored;
    runner_.draw(draws.solid->program, std::move(spec),
                 {*draws.mesh, draws.placements, 0, plan_.draws.batches[batch].copyCount},
                 {.light = &uniformsOfLight(*draws.solid), .view = &view_, .wireColor = wireColor});
}

void ShaderView::drawInspected(uint32_t batch, uint32_t inspect) {
    if (!batches_[batch].solid) return;
    std::vector<uint32_t> constants(CONSTANT_COUNT);
    constants[CONSTANT_INSPECT] = inspect;
    if (inspect == INSPECT_WIREFRAME) {
        // The faces are pushed back, so that they hide far edges and not their own.
        drawOverlay(batch, {.constants = constants, .depthBiasSlope = -1.5f, .depthBiasUnits = -8});
        drawOverlay(batch, {.constants = constants, .wireframe = true}, {0.75f, 0.88f, 1, 1});
    } else {
        drawSolid(batch);
        drawOverlay(batch, {.constants = constants, .depthTest = VK_COMPARE_OP_EQUAL, .depthWrite = false});
    }
}

void ShaderView::paint(uint32_t batch) {
    const DrawBatch& receiver = plan_.draws.batches[batch];
    const BatchDraws& draws = batches_[batch];
    const uint32_t projectors = plan_.variant[CONSTANT_PROJECTORS] & ~uint32_t{receiver.object->ignoredBy};
    if (projectors == 0 || !draws.solid || receiver.material->shader->drawn().tag("ignoreprojector") == "true") return;

    // Equal depth keeps the paint out of the holes that the surface clips.
    gpu::GraphicsSpec spec = pipelineStateOf(draws.solid->state);
    spec = {.constants = std::vector<uint32_t>(CONSTANT_COUNT),
            .depthTest = spec.depthWrite ? VK_COMPARE_OP_EQUAL : spec.depthTest,
            .depthWrite = false,
            .depthBiasSlope = spec.depthBiasSlope,
            .depthBiasUnits = spec.depthBiasUnits};
    for (const int id : {CONSTANT_PROJECTOR_KINDS, CONSTANT_OCCLUDED_PROJECTORS})
        spec.constants[id] = plan_.variant[id];
    spec.constants[CONSTANT_PROJECTORS] = projectors;
    const bool fogged = std::ranges::any_of(draws.color, [](const Draw& draw) {
        return draw.program.program != nullptr && takesFog(*draw.program.program);
    });
    if (fogged) spec.constants[CONSTANT_FOG] = plan_.variant[CONSTANT_FOG];

    constexpr VkColorComponentFlags rgb =
        VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT;
    spec.constants[CONSTANT_BLEND] = BLEND_MULTIPLY;
    spec.blend = {.source = VK_BLEND_FACTOR_ZERO, .target = VK_BLEND_FACTOR_SRC_COLOR, .channels = rgb};
    drawOverlay(batch, spec);
    if (spec.constants[CONSTANT_FOG] == FOG_NONE &&
        std::ranges::none_of(plan_.state->projectors, &ProjectorState::additive))
        return;
    spec.constants[CONSTANT_BLEND] = BLEND_ADDITIVE;
    spec.blend = {.source = VK_BLEND_FACTOR_ONE, .target = VK_BLEND_FACTOR_ONE, .channels = rgb};
    drawOverlay(batch, spec);
}

}  // namespace wavereel
