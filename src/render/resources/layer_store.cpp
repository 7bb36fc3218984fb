#include "render/resources/layer_store.hpp"

#include <algorithm>

#include "core/regions.hpp"
#include "render/plan/screen_area.hpp"

namespace wavereel {

LayerStore::LayerStore(const BoundView& view, const LayerGroup& group) : view_(view) {
    constexpr size_t bytesPerPixel = STORE_PLANES * sizeof(uint32_t);
    const size_t mostBytes = std::min<size_t>(mostLayerBytes, view.context.device.limits().maxStorageBufferRange);
    const auto [left, top, width, height] = fromGridCorner(group.area, FLATTEN_SIDE);
    const int rows = FLATTEN_SIDE * std::max(static_cast<int>(mostBytes / bytesPerPixel / FLATTEN_SIDE) / width, 1);
    for (int y = 0; y < height; y += rows) bands_.push_back({left, top + y, width, std::min(rows, height - y)});
    planeLength_ = static_cast<uint32_t>(pixelsIn(bands_.front()));

    // By the picture's size, so that the buffer is not made again whenever the group grows.
    const size_t bytes = std::min(view.plan.size.area() * bytesPerPixel, mostBytes);
    store_ =
        view.context.scratch.buffer(view.commands, "the blended layers", std::max(bytes, planeLength_ * bytesPerPixel));
    view.commands.barrierAfterDraws();
    view.commands.fill(store_.part(0, PLANE_FRAGMENTS * sizeof(uint32_t) * planeLength_), 0);
    view.commands.barrier();
}

gpu::Descriptors LayerStore::descriptorsOf(const Region& band) const {
    const shader::BandBlock block{
        .corner = {band.x, band.y}, .size = {band.width, band.height}, .planeLength = planeLength_};
    return gpu::Descriptors()
        .storage(BAND_BINDING, view_.commands.stream(std::as_bytes(std::span(&block, 1))))
        .storage(STORE_BINDING, store_);
}

Region LayerStore::areaOf(const DrawItem& item, const Region& band) const {
    return sharedPart(screenAreaOf(*item.batch, view_.plan.camera.clipFromWorld, view_.plan.size), band);
}

gpu::DrawCost LayerStore::costOf(const DrawItem& item, const Region& band) const {
    gpu::DrawCost cost = item.cost;
    const auto whole = static_cast<double>(std::max<size_t>(pixelsIn(cost.area), 1));
    cost.area = sharedPart(cost.area, band);
    const double share = static_cast<double>(pixelsIn(cost.area)) / whole;
    cost.pixels *= share;
    cost.edgePixels *= share;
    return cost;
}

}  // namespace wavereel
