#include "render/compute/sample_target.hpp"

#include <algorithm>

#include "render/resources/layer_store.hpp"

namespace wavereel {
namespace {

/// Only the nearest layer is shaded, for each of a pixel's four samples at the most.
double shadingOperations(const gpu::DrawCost& cost) {
    const double area = static_cast<double>(cost.area.width) * cost.area.height;
    return (std::min(cost.pixels, area) + std::min(cost.edgePixels, 3 * area)) * cost.perPixel;
}

size_t bytesPerSampleColor(VkFormat format) {
    return format == VK_FORMAT_R32G32B32A32_SFLOAT || format == VK_FORMAT_R32_SFLOAT ? 16 : 8;
}

}  // namespace

SampleDraw SampleDraw::ofScene(const ViewPlan& plan) {
    ItemOrder items = ItemOrder::ofColor(plan.items, plan.opaqueCount);
    items.layerGroups = plan.layerGroups;
    return {.name = "the view",
            .items = std::move(items),
            .size = plan.size,
            .format = plan.colorFormat,
            .samples = plan.passes[0].samples,
            .clearColor = plan.clearColor,
            .sky = plan.sky ? &*plan.sky : nullptr,
            .keepsDepths = plan.grabsDepth(),
            .packsShorts = plan.packsShorts()};
}

SampleDraw SampleDraw::of(const DrawPass& pass) {
    return {.name = "a pass",
            .items = ItemOrder::ofColor(pass.items, pass.items.size()),
            .size = pass.size(),
            .format = pass.color->format,
            .keepsDepths = true};
}

size_t SampleTarget::bytesPerPixel(VkFormat format) {
    return std::max(9 * sizeof(uint32_t), 4 * bytesPerSampleColor(format));
}

void SampleTarget::listPipelines(const SampleDraw& draw, gpu::PipelineList& list) {
    Dispatcher::listPipelines(draw.kernels(), draw.items, list);
    list.add(draw.classify());
    for (const DrawItem* item : draw.items.unordered()) list.add(draw.kernels().shade(*item));
}

SampleTarget::SampleTarget(const BoundView& view, ItemGeometry& geometry, SampleDraw draw)
    : view_(view),
      commands_(view.commands),
      draw_(std::move(draw)),
      items_(geometry.place(draw_.items)),
      run_(view, draw_.kernels(), draw_.size) {
    const size_t samples = draw_.size.area() * draw_.samples;
    const size_t bins = groupsOf(draw_.size.width, BIN_SIDE) * groupsOf(draw_.size.height, BIN_SIDE);
    large_ = buffer("the large triangles", largeListBytes);
    keys_ = buffer("the visibility buffer", samples * sizeof(uint64_t));
    touched_ = buffer("the visibility buffer's bins", bins * sizeof(uint32_t));
    run_.descriptors.storage(LARGE_BINDING, large_)
        .storage(KEYS_BINDING, keys_)
        .storage(TOUCHED_BINDING, touched_)
        .storage(SAMPLES_BINDING, buffer("the samples", (draw_.size.area() + 2 * samples) * sizeof(uint32_t)))
        .storage(COLORS_BINDING, buffer("the samples' colours", samples * bytesPerSampleColor(draw_.format)));
}

gpu::Slice SampleTarget::buffer(const char* name, size_t bytes) const {
    return view_.context.scratch.buffer(commands_, std::string(name) + " of " + draw_.name, bytes);
}

// The nearest triangle wins whatever the order, so all are scanned first and each visible one is shaded once.
void SampleTarget::beginPass(const shader::PassBlock& pass, bool isFirst) {
    drawn_ = draw_.items.unorderedCount;
    const PlacedItems items = std::span(items_).first(drawn_);
    run_.beginPass(pass);
    // Each pass leaves these as it found them.
    if (isFirst) {
        for (const gpu::Slice& slice : {large_.part(0, largeIndexBytes), keys_, touched_}) commands_.fill(slice, 0);
    }
    if (run_.shape(items) || isFirst) commands_.barrier();
    findVisible(items);

    commands_.fill(large_.part(0, largeIndexBytes), 0);
    for (const PlacedItem& placed : items) {
        run_.bindShading(run_.kernels.shade(*placed.item), placed);
        run_.runOverItem(*placed.item, {SHADE_GROUP_WIDTH, SHADE_GROUP_HEIGHT}, shadingOperations(placed.item->cost));
    }
    commands_.barrier();
    commands_.mark("colour");
}

void SampleTarget::findVisible(PlacedItems items) {
    run_.scan(items);
    commands_.barrier();
    if (run_.mergeCutouts(items)) commands_.barrier();
    commands_.mark("triangles");

    run_.bind(draw_.classify());
    const glm::vec4 shift = std::exchange(run_.block.parameters, draw_.clearColor);
    run_.runOverTarget({BIN_SIDE, BIN_SIDE}, Dispatcher::coverageOperations(items));
    run_.block.parameters = shift;
    commands_.barrier();
    commands_.mark("visibility");
}

PlacedItems SampleTarget::measureUpTo(size_t end) {
    const PlacedItems items = std::span(items_).first(end).subspan(std::exchange(drawn_, end));
    if (run_.shape(items)) commands_.barrier();
    run_.measure(items);
    commands_.barrier();
    return items;
}

void SampleTarget::drawUpTo(size_t end) {
    if (end <= drawn_) return;
    const PlacedItems items = measureUpTo(end);
    run_.findExtents(items);
    commands_.barrier();
    for (const PlacedItem& placed : items) {
        run_.drawInOrder(placed);
        commands_.barrier();
    }
    commands_.mark("in order");
}

void SampleTarget::drawLayers(const LayerGroup& group) {
    const PlacedItems items = measureUpTo(group.end);
    const LayerStore store(view_, group);
    for (const Region& band : store.bands()) {
        for (const PlacedItem& placed : items) run_.drawInBand(run_.kernels.rank(*placed.item), placed, store, band);
        commands_.barrier();
        // What is not kept is blended at once, so these go in turn.
        for (const PlacedItem& placed : items) {
            if (run_.drawInBand(run_.kernels.keep(*placed.item), placed, store, band)) commands_.barrier();
        }
        run_.bind(run_.kernels.flatten());
        commands_.push(store.descriptorsOf(band));
        run_.runOver(band, {FLATTEN_SIDE, FLATTEN_SIDE}, LayerStore::flatteningOperations * band.width * band.height);
        commands_.barrier();
    }
    commands_.mark("layers");
}

void SampleTarget::resolve(gpu::DeviceImage& picture) {
    commands_.overwrite(picture, gpu::Use::Storage);
    runResolve(run_.kernels.resolve(), picture);
}

void SampleTarget::resolveDepth(gpu::DeviceImage& picture) {
    commands_.overwrite(picture, gpu::Use::Storage);
    runResolve(run_.kernels.resolveDepth(), picture);
}

void SampleTarget::accumulate(gpu::DeviceImage& sum, const shader::AccumulateBlock& share) {
    commands_.use(sum, gpu::Use::Storage);
    const bool sumsExcess = share.toneMapping == TONE_EXCESS;
    run_.block.parameters = {share.weight, share.kept, sumsExcess ? share.threshold : share.exposure, share.most};
    run_.block.toneMapping = share.toneMapping;
    runResolve(run_.kernels.accumulate(view_.plan, sumsExcess), sum);
    run_.block.toneMapping = TONE_NONE;
}

void SampleTarget::runResolve(const gpu::PipelineSpec& kernel, gpu::DeviceImage& picture) {
    run_.bind(kernel);
    commands_.push(gpu::Descriptors().storageImage(TARGET_BINDING, picture.rawView()));
    run_.runOverTarget({32, 4});
    commands_.mark("resolve");
}

}  // namespace wavereel
