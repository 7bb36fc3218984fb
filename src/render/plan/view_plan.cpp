#include "render/plan/view_plan.hpp"

#include <algorithm>

#include "render/plan/builtin_material.hpp"
#include "render/plan/effects.hpp"
#include "render/plan/layer_groups.hpp"
#include "render/plan/mirrors.hpp"
#include "render/plan/probes.hpp"
#include "render/plan/refraction.hpp"
#include "render/plan/screen_passes.hpp"
#include "render/plan/shader_sky.hpp"
#include "render/plan/shaderlab/shader_materials.hpp"
#include "render/plan/simulations.hpp"
#include "render/plan/texture_cameras.hpp"
#include "render/plan/view_block.hpp"

namespace wavereel {
namespace {

constexpr const char* depthSampler = "_CameraDepthTexture";
constexpr const char* depthNormalsSampler = "_CameraDepthNormalsTexture";
constexpr const char* normalsSampler = "_CameraNormalsTexture";
constexpr const char* opaqueSampler = "_CameraOpaqueTexture";

/// Decides which batches go into each of a view's targets, and has their materials make the items.
class ItemPlanner {
public:
    ItemPlanner(ViewPlan& plan, const ViewSettings& settings)
        : plan_(plan), settings_(settings), shaders_(plan, settings), builtIn_(plan), shaderLab_(plan, shaders_) {}

    void run() {
        for (Tile& tile : plan_.maps.tiles) planMap(tile);

        // The depth textures are drawn before the rest, but only if any of the rest turns out to read them.
        const SharedPictures none = shaders_.pictures;
        const gpu::ImageSpec depth = pictureSpec("the depth texture", plan_.size, VK_FORMAT_R32_SFLOAT);
        const gpu::ImageSpec depthNormals = pictureSpec("the depth and normals", plan_.size, VK_FORMAT_R8G8B8A8_UNORM);
        const gpu::ImageSpec normals = pictureSpec("the normals texture", plan_.size, VK_FORMAT_R16G16B16A16_SFLOAT);
        shaders_.pictures.share(depthSampler, depth, Filter::Nearest);
        shaders_.pictures.share(depthNormalsSampler, depthNormals, Filter::Nearest);
        shaders_.pictures.share(normalsSampler, normals, Filter::Nearest);
        if (!plan_.passes.empty()) planScene();
        if (settings_.isForAovs) planAovItems();
        planEffectsOrTexture();

        shaders_.pictures = none;
        planDepthTextures(depth, depthNormals, normals);
        shaders_.pictures = none;
        if (settings_.hidesMarks) planSolidDepth();
        if (plan_.state->background.shader && !settings_.isForAovs && gathersSky()) planSkyLight(plan_, shaders_);
    }

private:
    void planDepthTextures(const gpu::ImageSpec& depth, const gpu::ImageSpec& depthNormals,
                           const gpu::ImageSpec& normals) {
        if (shaders_.reads(depthSampler)) {
            const DrawPass& drawn = plan_.depthTextures.emplace_back(depthPass({.castersOnly = true}));
            plan_.depthTextures.push_back(turnOverDepths(plan_, *drawn.depth, depth));
            shaders_.pictures.share(depthSampler, depth, Filter::Nearest);
        }
        const bool packs = shaders_.reads(depthNormalsSampler);
        const bool unpacks = shaders_.reads(normalsSampler);
        if (!packs && !unpacks) return;
        const DrawPass drawn = plan_.depthTextures.emplace_back(normalsPass());
        if (packs) plan_.depthTextures.push_back(packDepthNormals(plan_, drawn, depthNormals));
        if (unpacks) plan_.depthTextures.push_back(unpackNormals(plan_, drawn, normals));
    }

    void planAovItems() {
        for (const uint32_t index : plan_.visible) {
            const DrawBatch& batch = plan_.draws.batches[index];
            if (const auto items = materialsOf(batch).aovItemsOf(batch)) plan_.aovItems.emplace(index, *items);
        }
        if (!plan_.followsEarlier)
            std::erase_if(plan_.visible, [&](uint32_t index) { return !plan_.aovItems.contains(index); });
    }

    /// It has an image of its own, which lasts until the panel is placed.
    void planSolidDepth() {
        DrawPass& pass = plan_.depthTextures.emplace_back(depthPass({}));
        pass.depth->name = "the depth that hides marks";
        plan_.solidDepth = pass.depth;
    }

    bool gathersSky() const {
        const auto isPbr = [&](uint32_t batch) { return plan_.draws.batches[batch].material->shading == Shading::Pbr; };
        return plan_.skyCube || plan_.harmonicsScale ||
               (plan_.mode == ViewMode::Color && std::ranges::any_of(plan_.visible, isPbr));
    }

    /// The one place that asks what a material is made of.
    Materials& materialsOf(const DrawBatch& batch) {
        return batch.material->shader ? static_cast<Materials&>(shaderLab_) : builtIn_;
    }

    void planMap(Tile& tile) {
        const bool isShadow = tile.kind == TileKind::Shadow;
        for (const uint32_t index : tile.batches) {
            const DrawBatch& batch = plan_.draws.batches[index];
            const bool bothSides = !isShadow || batch.object->casting == Casting::TwoSided;
            materialsOf(batch).addDepth(batch, {&tile, isShadow, bothSides}, tile.items);
        }
    }

    void planScene() {
        std::vector<DrawItem>& items = plan_.items;
        if (plan_.passes[0].samples > 1) plan_.constants[CONSTANT_FLAGS] |= FLAG_MULTISAMPLED;
        if (plan_.passes[0].shifted()) plan_.constants[CONSTANT_FLAGS] |= FLAG_SHIFTED;
        items.reserve(plan_.visible.size());
        const gpu::ImageSpec opaque =
            pictureSpec("the opaque texture of " + shaders_.cameraName(), plan_.size, plan_.colorFormat);
        const bool showsSky = plan_.mode == ViewMode::Color && plan_.constants[CONSTANT_SKY] != SKY_NONE &&
                              !plan_.state->background.backdrop;
        const bool skyIsShader = plan_.state->background.shader != nullptr;
        const std::vector<DrawItem> sky =
            showsSky && skyIsShader ? shaderSkyItems(plan_, shaders_) : std::vector<DrawItem>();
        std::optional<size_t> firstBlended;
        const std::vector<Cut> cuts = findCuts(plan_);
        for (const uint32_t index : plan_.visible) {
            const DrawBatch& batch = plan_.draws.batches[index];
            if (plan_.mode == ViewMode::Color) {
                if (!firstBlended && batch.material->queue > lastOpaqueQueue) {
                    firstBlended = items.size();
                    shaders_.pictures.share(opaqueSampler, opaque);
                }
                if (const auto cut = std::ranges::find(cuts, &batch, &Cut::glass); cut != cuts.end()) {
                    planCut(*cut);
                } else {
                    materialsOf(batch).addColor(batch);
                }
                planProjectors(batch);
            } else {
                planInspected(batch);
            }
        }
        plan_.constants[CONSTANT_FLAGS] &= ~(FLAG_MULTISAMPLED | FLAG_SHIFTED);  // Other targets have one sample.
        if (firstBlended && shaders_.reads(opaqueSampler)) {
            plan_.grabs.insert(std::ranges::lower_bound(plan_.grabs, *firstBlended, {}, &Grab::beforeItem),
                               {*firstBlended, opaqueSampler, turnOver(plan_, ScenePicture{}, opaque)});
        }

        plan_.opaqueCount = std::ranges::find_if_not(items, &DrawItem::isOpaque) - items.begin();
        if (!plan_.grabs.empty()) plan_.opaqueCount = std::min(plan_.opaqueCount, plan_.grabs[0].beforeItem);
        if (showsSky && !skyIsShader) plan_.sky = skyItem(plan_);
        items.insert(items.begin() + static_cast<std::ptrdiff_t>(plan_.opaqueCount), sky.begin(), sky.end());
        for (Grab& grab : plan_.grabs) grab.beforeItem += sky.size();
        planLayerGroups(plan_);
    }

    void planCut(const Cut& cut) {
        const auto addParts = [&](bool afterTint) {
            for (const DrawBatch* batch : cut.crossing) {
                if (cut.followsTint(*batch) == afterTint) materialsOf(*batch).addPartBehind(*batch, cut);
            }
        };
        builtIn_.addPicturesOf(cut);
        addParts(false);
        if (cut.tintsFirst) builtIn_.addTint(cut);
        addParts(true);
        builtIn_.addGlass(cut);
    }

    /// Those with a material of their own. The built-in ones paint as part of the batch's colour.
    void planProjectors(const DrawBatch& batch) {
        for (int index = 0; index < std::ssize(plan_.state->projectors); ++index) {
            const ProjectorState& projector = plan_.state->projectors[index];
            if (projector.material < 0 || (batch.object->ignoredBy >> index & 1) != 0) continue;
            if (!Frustum(ViewCamera(projector.lens, 1).clipFromWorld).touches(batch.bounds)) continue;
            if (materialsOf(batch).takesProjectors(batch)) shaderLab_.addProjected(batch, index);
        }
    }

    void planInspected(const DrawBatch& batch) {
        const size_t before = plan_.items.size();
        materialsOf(batch).addInspected(batch, plan_.constants[CONSTANT_INSPECT], plan_.items);
        if (plan_.mode != ViewMode::Wireframe || plan_.items.size() == before) return;
        DrawItem wires = plan_.items.back();
        wires.state.wireframe = true;
        wires.constants[CONSTANT_INSPECT] = INSPECT_WIRES;
        // The faces are pushed back, so that they hide far edges and not their own.
        plan_.items.back().dynamic = {.depthBiasSlope = -1.5f, .depthBiasUnits = -8};
        plan_.items.push_back(wires);
    }

    void planEffectsOrTexture() {
        if (settings_.mirror != nullptr) return planMirrorPictures(plan_, *settings_.mirror);
        if (const TextureCameraState* camera = settings_.textureCamera) {
            const gpu::ImageSpec texture = textureOf(*camera, plan_.space, plan_.isDeep);
            TextureSource drawn = ScenePicture{};
            if (camera->format == CameraFormat::Depth) drawn = *plan_.effects.emplace_back(depthPass({})).depth;
            return plan_.effects.push_back((camera->lens.mirror ? turnRound : turnOver)(plan_, drawn, texture));
        }
        if (!settings_.runsEffects || plan_.mode != ViewMode::Color) return;
        if (settings_.drawnBefore != nullptr) {
            for (const Grab& grab : settings_.drawnBefore->grabs)
                shaders_.pictures.share(grab.sampler, *grab.copy.color);
        }
        planEffects(plan_, shaders_);
    }

    /// The batches in view that write depth, as `add` draws them.
    template <class Add>
    DrawPass solidPass(const Add& add) {
        DrawPass pass{.depth = pictureSpec("the opaque depth", plan_.size, VK_FORMAT_D32_SFLOAT),
                      .clipFromWorld = plan_.camera.clipFromWorld};
        for (const uint32_t index : plan_.visible) {
            const DrawBatch& batch = plan_.draws.batches[index];
            if (isSolid(*batch.material)) add(batch, pass.items);
        }
        return pass;
    }

    DrawPass depthPass(const DepthTarget& target) {
        return solidPass([&](const DrawBatch& batch, std::vector<DrawItem>& items) {
            materialsOf(batch).addDepth(batch, target, items);
        });
    }

    DrawPass normalsPass() {
        DrawPass normals = solidPass([&](const DrawBatch& batch, std::vector<DrawItem>& items) {
            materialsOf(batch).addInspected(batch, INSPECT_NORMALS, items);
        });
        normals.color = pictureSpec("the normals", plan_.size, VK_FORMAT_R16G16B16A16_SFLOAT);
        return normals;
    }

    ViewPlan& plan_;
    const ViewSettings& settings_;
    ShaderItems shaders_;
    BuiltInMaterials builtIn_;
    ShaderMaterials shaderLab_;
};

/// Each sees the pictures of those before it.
void planTextureCameras(ViewPlan& plan, const ViewSettings& outer) {
    const std::span<const TextureCameraState> cameras = plan.state->shaders->cameras;
    for (size_t index = 0; index < cameras.size(); ++index) {
        const TextureCameraState& camera = cameras[index];
        ViewSettings settings{.size = camera.size,
                              .checksLoops = outer.checksLoops,
                              .textureCamera = &camera,
                              .earlierCameras = cameras.first(index),
                              .output = outer.output};
        if (camera.lens.mirror) settings.aspect = plan.camera.aspect();
        if (camera.format != CameraFormat::Depth) settings.passes = {{.samples = camera.samples}};
        plan.textureCameras.emplace_back(plan.cameraStates.emplace_back(sceneSeenBy(camera, *plan.state)), settings);
    }
}

}  // namespace

ViewPlan::ViewPlan(const SceneState& sceneState, const ViewSettings& settings)
    : state(&sceneState),
      mode(settings.view.mode),
      subject(findSubject(settings.view, sceneState)),
      size(settings.size),
      isReflection(settings.isReflection),
      isDeep(sampleBytes(settings.output) > 1),
      followsEarlier(settings.earlier != nullptr),
      camera(sceneState.camera,
             settings.aspect.value_or(static_cast<float>(size.width) / static_cast<float>(size.height))),
      draws(followsEarlier ? followDrawList(settings.earlier->draws, *settings.earlier->state, sceneState)
                           : buildDrawList(sceneState, camera, settings.isForAovs)),
      passes(showsMap() ? std::vector<SamplePass>() : settings.passes) {
    const Frustum frustum(camera.clipFromWorld);
    for (uint32_t index = 0; index < draws.batches.size(); ++index) {
        const DrawBatch& batch = draws.batches[index];
        if (batch.object->casting != Casting::Only && batch.mayTouch(frustum) && !liesInMirror(camera, batch))
            visible.push_back(index);
    }
    if (followsEarlier) visible = settings.earlier->visible;
    if (!settings.isForAovs) orderAroundTransmission(*this);
    if (state->shaders) planSimulations(*this, settings.checksLoops);
    if (state->shaders) planTextureCameras(*this, settings);
    maps.lights.resize(state->lights.size());
    maps.projectors.resize(state->projectors.size());
    if (!settings.passes.empty())
        maps = planMaps(sceneState, camera, draws, visible, subject >= 0 || settings.view.frusta);
    describeView(*this, settings);
    ItemPlanner(*this, settings).run();
    planMirrorViews(*this, settings);
    if (settings.textureCamera == nullptr) planProbes(*this, settings.checksLoops);
}

std::vector<ViewPlan*> ViewPlan::innerViews() {
    std::vector<ViewPlan*> all;
    for (ProbePlan& probe : probes) {
        for (ViewPlan& view : probe.views) all.push_back(&view);
    }
    for (ViewPlan& view : textureCameras) {
        all.push_back(&view);
        std::ranges::copy(view.innerViews(), std::back_inserter(all));
    }
    return all;
}

std::vector<const DrawPass*> ViewPlan::drawPasses() const {
    std::vector<const DrawPass*> all;
    all.reserve(depthTextures.size() + grabs.size() + effects.size());
    for (size_t face = 0; skyLight && face < skyLight->faces.size(); ++face) all.push_back(&skyLight->faces[face]);
    for (const DrawPass& pass : depthTextures) all.push_back(&pass);
    for (const Grab& grab : grabs) all.push_back(&grab.copy);
    for (const DrawPass& pass : effects) all.push_back(&pass);
    return all;
}

}  // namespace wavereel
