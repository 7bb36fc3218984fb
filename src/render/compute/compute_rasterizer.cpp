#include "render/compute/compute_rasterizer.hpp"

#include "render/compute/depth_target.hpp"
#include "render/compute/screen_target.hpp"
#include "render/plan/screen_passes.hpp"

namespace wavereel {

void ComputeRasterizer::listPipelines(const ViewPlan& plan, gpu::PipelineList& list) {
    for (const Tile& tile : plan.maps.tiles) listDepthPipelines(tile.items, list);
    for (const DrawPass* pass : plan.drawPasses()) {
        if (!pass->color) {
            listDepthPipelines(pass->items, list);
        } else if (!pass->depth) {
            listScreenPipelines(*pass, list);
        } else {
            const SampleDraw draw = SampleDraw::of(*pass);
            SampleTarget::listPipelines(draw, list);
            list.add(draw.kernels().resolve());
            list.add(draw.kernels().resolveDepth());
        }
    }
    if (plan.passes.empty()) return;
    const SampleDraw scene = SampleDraw::ofScene(plan);
    SampleTarget::listPipelines(scene, list);
    if (plan.sumsPasses()) list.add(scene.kernels().accumulate(plan, false));
    if (plan.bloomsSamples()) list.add(scene.kernels().accumulate(plan, true));
    if (!plan.sumsPasses() || !plan.grabs.empty()) list.add(scene.kernels().resolve());
    if (plan.grabsDepth()) list.add(scene.kernels().resolveDepth());
}

void ComputeRasterizer::drawMaps() {
    std::vector<DepthArea> areas;
    areas.reserve(view_.plan.maps.tiles.size());
    for (const Tile& tile : view_.plan.maps.tiles) {
        if (tile.window.width == 0) continue;
        areas.push_back({tile.items,
                         passBlockOfMap(tile.clipFromWorld, tile.resolution, tile.origin),
                         {tile.resolution, tile.resolution},
                         tile.window,
                         tile.origin,
                         tile.page});
    }
    drawDepths(view_, geometry_, view_.atlas, areas);
    view_.commands.use(view_.atlas, gpu::Use::Sampled);
    view_.commands.mark("shadows");
}

void ComputeRasterizer::drawPass(const DrawPass& pass) {
    if (!pass.color) {
        const Size size = pass.size();
        const DepthArea whole{pass.items, {.clipFromWorld = pass.clipFromWorld}, size, {0, 0, size.width, size.height}};
        return drawDepths(view_, geometry_, view_.scratchImage(*pass.depth), {&whole, 1});
    }
    if (!pass.depth) return drawScreenPass(view_, geometry_, pass);
    SampleTarget target(view_, geometry_, SampleDraw::of(pass));
    target.beginPass({.clipFromWorld = pass.clipFromWorld}, true);
    target.drawUpTo(pass.items.size());
    target.resolve(view_.scratchImage(*pass.color));
    target.resolveDepth(view_.scratchImage(*pass.depth));
}

void ComputeRasterizer::drawOpaque(const SamplePass& pass) {
    const ViewPlan& plan = view_.plan;
    if (!scene_) scene_.emplace(view_, geometry_, SampleDraw::ofScene(plan));
    scene_->beginPass(passBlockOf(plan.camera.clipFromWorld, pass, plan.size), pass.index == 0);
    scene_->drawUpTo(plan.opaqueCount);
}

void ComputeRasterizer::drawBlended(std::span<const DrawItem> items) {
    scene_->drawUpTo(items.data() + items.size() - view_.plan.items.data());
}

void ComputeRasterizer::drawLayers(const LayerGroup& group) {
    scene_->drawLayers(group);
}

gpu::DeviceImage& ComputeRasterizer::resolve() {
    const ViewPlan& plan = view_.plan;
    gpu::DeviceImage& picture = view_.scratchImage(pictureSpec("the colour target", plan.size, plan.colorFormat));
    scene_->resolve(picture);
    return picture;
}

void ComputeRasterizer::copyDepth(gpu::DeviceImage& picture) {
    scene_->resolveDepth(picture);
    view_.commands.use(picture, gpu::Use::Sampled);
}

void ComputeRasterizer::accumulate(gpu::DeviceImage& sum, const shader::AccumulateBlock& share) {
    scene_->accumulate(sum, share);
}

}  // namespace wavereel
