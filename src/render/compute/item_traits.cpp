#include "render/compute/item_traits.hpp"

#include <algorithm>

#include "shaders/raster/raster.h"

namespace wavereel {
namespace {

bool keepsNearest(const DrawItem& item) {
    const gpu::RenderState& state = item.state;
    return state.depthWrite && state.depthTest == VK_COMPARE_OP_GREATER_OR_EQUAL && !state.usesStencil();
}

bool nearestWins(const DrawItem* item) {
    return keepsNearest(*item) && (traitsOf(*item) & (TRAIT_DISCARDS | TRAIT_OWN_DEPTH | TRAIT_ALPHA_TO_COVERAGE)) == 0;
}

}  // namespace

size_t trianglesOf(const DrawItem& item) {
    return item.batch == nullptr ? 0 : item.batch->triangleCount() * item.copyCount;
}

size_t verticesOf(const DrawItem& item) {
    return item.batch->vertexCount() * item.copyCount;
}

double searchesOf(const DrawItem& item) {
    if (item.batch == nullptr) return 0;
    // A run that spans several copies may be spread over the whole target, and then every square looks into it.
    const size_t runs = groupsOf(trianglesOf(item), SCAN_GROUP);
    const size_t perCopy = item.batch->object->mesh->triangleCount();
    const size_t copies = size_t{item.copyCount} * item.batch->particleCount;
    const size_t spanning = perCopy % SCAN_GROUP == 0 ? 0 : std::min(runs, copies - 1);
    return static_cast<double>(groupsOf(runs, SCAN_GROUP) + spanning);
}

uint32_t traitsOf(const DrawItem& item) {
    uint32_t traits = 0;
    if (isLinked(item))
        traits = fragmentFunctionOf(item).traits | (hasVertexStage(item) ? TRAIT_VERTEX_STAGE : TRAIT_NO_MESH);
    if (item.state.depthWrite) traits |= TRAIT_WRITES_DEPTH;
    if (item.state.depthClamp) traits |= TRAIT_CLAMPS_DEPTH;
    if (item.state.alphaToCoverage) traits |= TRAIT_ALPHA_TO_COVERAGE;
    return traits;
}

ItemOrder ItemOrder::ofScreen(std::span<const DrawItem> items) {
    ItemOrder order{.unorderedCount = items.size()};
    order.all.reserve(items.size());
    for (const DrawItem& item : items) order.all.push_back(&item);
    return order;
}

ItemOrder ItemOrder::ofColor(std::span<const DrawItem> items, size_t opaqueCount) {
    ItemOrder order = ofScreen(items);
    // An item may pass one with holes, since their order decides only between equal depths. Users settle those by
    // queues and passes, so it may not pass another queue's, or its own batch's.
    const DrawItem* waiting = nullptr;
    std::vector<const DrawItem*> passed;
    order.unorderedCount = 0;
    for (const DrawItem& item : items.first(opaqueCount)) {
        if (!item.isOpaque() || !keepsNearest(item) || (waiting != nullptr && waiting->queue != item.queue)) break;
        if (nearestWins(&item) && (waiting == nullptr || waiting->batch != item.batch)) {
            order.all[order.unorderedCount++] = &item;
        } else {
            passed.push_back(waiting = &item);
        }
    }
    std::ranges::copy(passed, order.all.begin() + static_cast<ptrdiff_t>(order.unorderedCount));
    return order;
}

ItemOrder ItemOrder::ofDepth(std::span<const DrawItem> items) {
    ItemOrder order = ofScreen(items);
    order.unorderedCount -= std::ranges::stable_partition(order.all, nearestWins).size();
    return order;
}

}  // namespace wavereel
