#include "render/plan/aov_views.hpp"

#include <algorithm>

#include "render/plan/moving_stages.hpp"
#include "render/plan/programs.hpp"
#include "render/plan/screen_passes.hpp"
#include "shaders/aov/aov.h"

namespace wavereel {
namespace {

template <class Block>
BufferBinding storageOf(uint32_t binding, const Block& block) {
    return {binding, bufferOf<Block>({&block, 1}), true};
}

/// No surface's place depends on what it reflects, so no cube is drawn. Returns whether any other picture is read.
bool dropReflections(ViewPlan& view) {
    bool readsPictures = false;
    view.skyCube.reset();
    for (Resources& resources : view.resources) {
        for (TextureBinding& texture : resources.textures) {
            const auto* picture = std::get_if<gpu::ImageSpec>(&texture.source);
            if (picture == nullptr) continue;
            readsPictures |= picture->shape == gpu::ImageShape::Flat;
            if (picture->shape != gpu::ImageShape::Flat) texture.source = SolidTexture{.shape = picture->shape};
        }
    }
    return readsPictures;
}

void dropPictures(ViewPlan& view) {
    view.simulations.clear();
    view.probes.clear();
    view.textureCameras.clear();
    view.depthTextures.clear();
}

/// Keeps a surface to the pixels that its material's own fragment stage has just won, which `depth` marks in the
/// stencil. Equal depths tell which of its triangles won, but would also let its holes take a surface in their plane.
void confineSurface(DrawItem& surface, DrawItem& depth, uint32_t batch, bool hasOwnDepth) {
    // No test can find the depth that a shader chose again, so that mark is wiped as it is used.
    constexpr uint32_t ownDepthMark = 0xFF;
    surface.dynamic.stencilReference = depth.dynamic.stencilReference =
        hasOwnDepth ? ownDepthMark : 1 + batch % (ownDepthMark - 1);
    depth.state.frontStencil = depth.state.backStencil = {.pass = VK_STENCIL_OP_REPLACE};
    surface.state.frontStencil =
        surface.state.backStencil = {VK_COMPARE_OP_EQUAL, hasOwnDepth ? VK_STENCIL_OP_ZERO : VK_STENCIL_OP_KEEP};
    surface.state.depthTest = hasOwnDepth ? VK_COMPARE_OP_ALWAYS : VK_COMPARE_OP_EQUAL;
    surface.state.depthWrite = false;
}

/// Pairs each material's stages with ours, and with their own twins if there is a later view.
class AovPassPlanner {
public:
    AovPassPlanner(const FramePlan& frame, ViewPlan& now, ViewPlan* later) : frame_(frame), now_(now), later_(later) {
        if (later == nullptr) return;
        laterView_ = storageOf(laterViewBinding, later->block);
        laterPass_ = storageOf(laterPassBinding, shader::PassBlock{.clipFromWorld = later->camera.clipFromWorld});
    }

    DrawPass run() {
        const bool stencils =
            std::ranges::any_of(now_.aovItems, [](const auto& each) { return each.second.depth.has_value(); });
        DrawPass pass{.color = pictureSpec("the passes' surfaces", now_.size, VK_FORMAT_R32G32B32A32_UINT),
                      .depth = pictureSpec("the passes' depth", now_.size,
                                           stencils ? VK_FORMAT_D32_SFLOAT_S8_UINT : VK_FORMAT_D32_SFLOAT),
                      .clipFromWorld = now_.camera.clipFromWorld};
        for (const auto& [batch, items] : now_.aovItems) {
            DrawItem surface = surfaceItemOf(batch, items.shape);
            if (items.depth) confineSurface(surface, pass.items.emplace_back(*items.depth), batch, items.hasOwnDepth);
            pass.items.push_back(surface);
        }
        return pass;
    }

    bool readsLaterPictures() const { return !copied_.empty(); }

private:
    DrawItem surfaceItemOf(uint32_t batch, DrawItem item) {
        Resources& resources = now_.resources.emplace_back(*item.resources);
        const uint32_t id = frame_.objectIds ? frame_.objectIds->at(item.batch->object->name) : 1;
        resources.buffers.push_back(
            storageOf(AOV_BLOCK_BINDING, shader::AovBlock{{now_.size.width, now_.size.height}, id}));
        if (later_ != nullptr) addTwins(movingStagesOf(item.program->code), laterResourcesOf(batch, item), resources);
        item.resources = &resources;
        item.program = &programOf(*item.program);
        return item;
    }

    /// Its own, if it is drawn with another program or not at all by then.
    const Resources& laterResourcesOf(uint32_t batch, const DrawItem& item) const {
        const auto found = later_->aovItems.find(batch);
        const bool isAlike =
            found != later_->aovItems.end() && found->second.shape.program->code.hash == item.program->code.hash;
        return *(isAlike ? found->second.shape : item).resources;
    }

    void addTwins(const MovingStages& moving, const Resources& later, Resources& resources) {
        for (const BufferBinding& shared : {laterView_, laterPass_}) {
            if (moving.buffers.contains(shared.binding)) resources.buffers.push_back(shared);
        }
        for (const BufferBinding& buffer : later.buffers) {
            const uint32_t binding = firstLaterBinding + buffer.binding;
            if (moving.buffers.contains(binding)) resources.buffers.push_back({binding, buffer.bytes, true});
        }
        for (TextureBinding texture : later.textures) {
            texture.binding += firstLaterBinding;
            if (!moving.textures.contains(texture.binding)) continue;
            if (auto* picture = std::get_if<gpu::ImageSpec>(&texture.source)) *picture = copyOfLater(*picture);
            resources.textures.push_back(std::move(texture));
        }
    }

    /// Both views draw a camera's or a simulation's picture into the same image.
    gpu::ImageSpec copyOfLater(const gpu::ImageSpec& picture) {
        gpu::ImageSpec copy = picture;
        copy.name += ", a frame later";
        if (copied_.insert(copy).second)
            later_->depthTextures.push_back(
                {.color = copy, .bottomRowFirst = true, .items = {copyItem(*later_, picture)}});
        return copy;
    }

    const DrawProgram& programOf(const DrawProgram& material) {
        const DrawProgram*& program = programs_[&material];
        if (program != nullptr) return *program;
        std::vector<gpu::ShaderStage> stages = material.code.stages;
        stages.back() = builtInStage("aov.frag");
        std::vector<std::vector<gpu::Binding>> sets = material.code.sets;
        sets.back().push_back({AOV_BLOCK_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
        const auto add = [&](const std::vector<gpu::VertexInput>& inputs, const DrawProgram* single) {
            return &now_.programs.emplace_back(DrawProgram{.code = {stages, sets, inputs},
                                                           .pass = material.pass,
                                                           .primitivesEach = material.primitivesEach,
                                                           .atOneInstant = single});
        };
        program = add(material.code.inputs, nullptr);
        if (later_ == nullptr) return *program;

        const MovingStages& moving = movingStagesOf(material.code);
        std::ranges::copy(moving.stages, stages.begin());
        for (const uint32_t binding : moving.buffers)
            sets.back().push_back({binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
        for (const uint32_t binding : moving.textures) sets.back().push_back(textureAt(binding));
        program = add(moving.inputs, program);
        return *program;
    }

    const FramePlan& frame_;
    ViewPlan& now_;
    ViewPlan* later_;
    BufferBinding laterView_;
    BufferBinding laterPass_;
    std::map<const DrawProgram*, const DrawProgram*> programs_;  ///< By the material's.
    std::set<gpu::ImageSpec> copied_;
};

}  // namespace

std::list<ViewPlan> planAovViews(const FramePlan& frame, const Panel& panel, bool checksLoops) {
    std::list<ViewPlan> views;
    ViewSettings settings{.size = panel.size, .checksLoops = checksLoops, .runsEffects = false, .isForAovs = true};
    ViewPlan& now = views.emplace_back(panel.aovInstants.front(), settings);
    if (!dropReflections(now)) dropPictures(now);
    settings.earlier = &now;
    ViewPlan* later = frame.aovs.motion ? &views.emplace_back(panel.aovInstants.back(), settings) : nullptr;
    if (later != nullptr) dropReflections(*later);

    AovPassPlanner planner(frame, now, later);
    now.depthTextures.push_back(planner.run());
    if (later != nullptr && !planner.readsLaterPictures()) dropPictures(*later);
    return views;
}

}  // namespace wavereel
