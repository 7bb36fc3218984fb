#include "render/plan/shaderlab/shader_materials.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "render/plan/refraction.hpp"
#include "render/plan/screen_passes.hpp"
#include "render/plan/shaderlab/alpha_test.hpp"
#include "render/plan/shaderlab/pass_state.hpp"

namespace wavereel {
namespace {

using shaderlab::PassLights;
using shaderlab::PassRole;

bool reaches(const LightState& light, const Bounds& bounds) {
    const glm::vec3 position(light.worldFromLight[3]);
    // Half its size again, for what a vertex program may add.
    const glm::vec3 margin(0.25f * glm::length(bounds.size()));
    const glm::vec3 closest = glm::clamp(position, bounds.low - margin, bounds.high + margin);
    return light.type == LightType::Directional || glm::distance(position, closest) < light.range;
}

bool receivesShadows(const DrawBatch& batch) {
    const bool inAnyQueue = batch.material->shader->drawn().pipeline->shadowsBlended;
    return batch.object->receivesShadows && (inAnyQueue || batch.material->queue <= lastOpaqueQueue);
}

/// Keeps of an item's state only what decides where it lies.
void keepOnlyCulling(DrawItem& item) {
    item.state = {.cull = item.state.cull, .mirrored = item.state.mirrored};
    item.dynamic = {};
}

}  // namespace

ShaderMaterials::ShaderMaterials(ViewPlan& plan, ShaderItems& shaders)
    : plan_(plan), shaders_(shaders), mainLight_(mainLightOf(plan)) {}

int ShaderMaterials::mainLightFor(const DrawBatch& batch) const {
    return batch.darkLights == 0 ? mainLight_ : mainLightOf(plan_, batch.darkLights);
}

bool ShaderMaterials::takesProjectors(const DrawBatch& batch) const {
    return batch.material->shader->drawn().tag("ignoreprojector") != "true";
}

std::vector<ShaderDraw> ShaderMaterials::colorDrawsOf(const DrawBatch& batch) const {
    const ShaderMaterialState& material = *batch.material->shader;
    const int mainLight = mainLightFor(batch);
    std::vector<ShaderDraw> draws;
    for (const shaderlab::Pass* pass : colorPassesOf(material)) {
        if (pass->mode->lights != PassLights::EachOther) {
            draws.push_back({material, *pass, mainLight, receivesShadows(batch)});
            continue;
        }
        for (int light = 0; light < std::ssize(plan_.state->lights); ++light) {
            if (light == mainLight || !isLitBy(batch, light) || !reaches(plan_.state->lights[light], batch.bounds))
                continue;
            draws.push_back({material, *pass, light, receivesShadows(batch)});
        }
    }
    return draws;
}

void ShaderMaterials::addColor(const DrawBatch& batch) {
    const std::vector<ShaderDraw> draws = colorDrawsOf(batch);
    addPasses(batch, draws);
    if (projectorsOn(plan_, batch) == 0 || !takesProjectors(batch)) return;
    addPaint(batch, std::ranges::any_of(draws, [&](const ShaderDraw& draw) {
                 return draw.pass.mode->role == PassRole::Color &&
                        shaders_.compile(batch, draw).reads("unity_FogColor");
             }));
}

void ShaderMaterials::addPartBehind(const DrawBatch& batch, const Cut& cut) {
    shaders_.pictures.share(shaderlab::cutSampler, cut.depth, Filter::Nearest);
    std::vector<ShaderDraw> draws = colorDrawsOf(batch);
    for (ShaderDraw& draw : draws) draw.behindCut = true;
    addPasses(batch, draws);
}

void ShaderMaterials::addProjected(const DrawBatch& batch, int projector) {
    const ShaderMaterialState& material = *plan_.state->materials[plan_.state->projectors[projector].material].shader;
    for (const shaderlab::Pass* pass : colorPassesOf(material)) {
        if (pass->mode->role == PassRole::Grab) addGrab(*pass);
        if (pass->mode->role == PassRole::Grab || pass->mode->lights == PassLights::EachOther) continue;
        DrawItem item =
            shaders_.make(batch, {.material = material, .pass = *pass, .light = mainLight_, .projector = projector});
        // Its program is not the receiver's, and may round the same depth the other way.
        item.dynamic.depthBiasUnits = std::max(item.dynamic.depthBiasUnits, offsetUnit);
        plan_.items.push_back(item);
    }
}

void ShaderMaterials::addPasses(const DrawBatch& batch, const std::vector<ShaderDraw>& draws) {
    // Blended copies go far to near, each with all of its passes.
    const uint32_t step = draws.size() > 1 && batch.material->queue > lastOpaqueQueue ? 1 : batch.copyCount;
    std::vector<DrawItem> items(draws.size());
    for (uint32_t first = 0; first < batch.copyCount; first += step) {
        for (size_t index = 0; index < draws.size(); ++index) {
            if (draws[index].pass.mode->role == PassRole::Grab) {
                addGrab(draws[index].pass);
                continue;
            }
            if (first == 0) items[index] = shaders_.make(batch, draws[index]);
            items[index].firstCopy = first;
            items[index].copyCount = step;
            plan_.items.push_back(items[index]);
        }
    }
}

/// A named GrabPass serves every object that names it; one without a name is taken again for each.
void ShaderMaterials::addGrab(const shaderlab::Pass& pass) {
    const std::string sampler = pass.grabTexture.empty() ? "_GrabTexture" : pass.grabTexture;
    if (!pass.grabTexture.empty() && !namedGrabs_.insert(sampler).second) return;
    const gpu::ImageSpec picture =
        pictureSpec(fmt::format("the grab {} of {}", sampler, shaders_.cameraName()), plan_.size, plan_.colorFormat);
    plan_.grabs.push_back({plan_.items.size(), sampler, turnOver(plan_, ScenePicture{}, picture)});
    shaders_.pictures.share(sampler, picture);
}

/// The surface's pass without its colour. It keeps the vertex stage that it has in colour, and so lands on exactly the
/// same depths.
std::optional<ShaderDraw> ShaderMaterials::surfaceOf(const DrawBatch& batch) const {
    const ShaderMaterialState& material = *batch.material->shader;
    const shaderlab::Pass* chief = surfacePassOf(material);
    if (chief == nullptr) return std::nullopt;
    return ShaderDraw{material, *chief, mainLightFor(batch), receivesShadows(batch), true};
}

void ShaderMaterials::addDepth(const DrawBatch& batch, const DepthTarget& target, std::vector<DrawItem>& items) {
    const ShaderMaterialState& material = *batch.material->shader;
    const std::optional<shaderlab::Pass>& caster = material.shader->shadowCaster;
    const Tile* tile = target.tile;
    const bool needsCaster = target.castersOnly && (tile != nullptr || material.drawn().pipeline->depthNeedsCaster);
    const bool asCaster = needsCaster || (tile != nullptr && caster);
    if (asCaster && !caster) return;
    std::optional<ShaderDraw> draw =
        asCaster ? ShaderDraw{material, *caster, mainLight_, false, true} : surfaceOf(batch);
    if (!draw) return;

    const bool forLight = tile != nullptr && tile->kind == TileKind::Shadow;
    if (forLight) draw->light = tile->owner;
    UniformValues viewpoint;
    if (tile != nullptr) {
        // Only the product of the map's view and projection is known, and any view will factor it.
        const glm::mat4& worldFromView = forLight ? plan_.state->lights[tile->owner].worldFromLight
                                                  : plan_.state->projectors[tile->owner].lens.worldFromView;
        viewpoint = viewUniforms(worldFromView, tile->clipFromWorld * worldFromView, tile->origin.y + tile->resolution);
        draw->viewpoint = &viewpoint;
    }
    DrawItem& item = items.emplace_back(shaders_.make(batch, *draw));
    keepOnlyCulling(item);
    item.state.blend.channels = 0;
    if (target.bothSides) item.state.cull = VK_CULL_MODE_NONE;
    // A sun's map begins at the casters' bounds, which a vertex program may pass.
    item.state.depthClamp = forLight && plan_.state->lights[tile->owner].type == LightType::Directional;
}

DrawItem ShaderMaterials::repaint(const DrawBatch& batch, const ShaderDraw& surface) {
    DrawItem item = shaders_.make(batch, surface);
    item.program = &shaders_.repainting(*item.program);
    return item;
}

void ShaderMaterials::addInspected(const DrawBatch& batch, uint32_t inspect, std::vector<DrawItem>& items) {
    const std::optional<ShaderDraw> surface = surfaceOf(batch);
    if (!surface) return;
    DrawItem item = repaint(batch, *surface);
    keepOnlyCulling(item);
    item.constants[CONSTANT_INSPECT] = inspect;
    if (inspect != INSPECT_WIREFRAME) {  // Equal depth keeps it out of the holes that the surface clips.
        addDepth(batch, {}, items);
        item.state.depthTest = VK_COMPARE_OP_EQUAL;
        item.state.depthWrite = false;
    }
    items.push_back(item);
}

std::optional<AovItems> ShaderMaterials::aovItemsOf(const DrawBatch& batch) {
    using shaderlab::BlendFactor;
    std::optional<ShaderDraw> surface = surfaceOf(batch);
    if (!surface) return std::nullopt;
    const shaderlab::RenderState state = surface->material.stateOf(surface->pass);
    const auto& [source, destination, operation] = state.color;
    const bool paints = state.colorMask > 1 && operation == shaderlab::BlendOp::Add &&
                        (source == BlendFactor::One || source == BlendFactor::SrcAlpha);
    const bool isSolid = state.depthWrite || (paints && destination == BlendFactor::Zero);
    if (!isSolid && !(paints && destination == BlendFactor::OneMinusSrcAlpha)) return std::nullopt;
    surface->depthOnly = isSolid && !state.alphaToCoverage;
    const bool testsAlpha = !surface->depthOnly && shaders_.compile(batch, *surface).givesColor;

    AovItems items{shaders_.make(batch, *surface)};
    keepOnlyCulling(items.shape);
    const gpu::ShaderStage& fragment = items.shape.program->code.stages.back();
    items.hasOwnDepth = writesOwnDepth(fragment);
    if (!testsAlpha && !items.hasOwnDepth && !discardsFragments(fragment)) return items;
    items.depth = items.shape;
    items.depth->state.blend.channels = 0;
    if (testsAlpha) items.depth->program = &shaders_.testingAlpha(*items.shape.program);
    return items;
}

void ShaderMaterials::addPaint(const DrawBatch& batch, bool fogged) {
    const std::optional<ShaderDraw> surface = surfaceOf(batch);
    if (!surface) return;
    DrawItem item = repaint(batch, *surface);
    item.state = {.cull = item.state.cull,
                  .mirrored = item.state.mirrored,
                  .depthTest = item.state.depthWrite ? VK_COMPARE_OP_EQUAL : item.state.depthTest,
                  .depthWrite = false};
    for (const int id : {CONSTANT_PROJECTOR_KINDS, CONSTANT_OCCLUDED_PROJECTORS})
        item.constants[id] = plan_.constants[id];
    item.constants[CONSTANT_PROJECTORS] = projectorsOn(plan_, batch);
    if (fogged) item.constants[CONSTANT_FOG] = plan_.constants[CONSTANT_FOG];

    const auto add = [&](uint32_t blend, VkBlendFactor source, VkBlendFactor target) {
        item.constants[CONSTANT_BLEND] = blend;
        item.state.blend = {.source = source, .target = target, .channels = 0xF ^ VK_COLOR_COMPONENT_A_BIT};
        plan_.items.push_back(item);
    };
    add(BLEND_MULTIPLY, VK_BLEND_FACTOR_ZERO, VK_BLEND_FACTOR_SRC_COLOR);
    if (item.constants[CONSTANT_FOG] != FOG_NONE ||
        std::ranges::any_of(plan_.state->projectors, &ProjectorState::additive)) {
        add(BLEND_ADDITIVE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE);
    }
}

}  // namespace wavereel
