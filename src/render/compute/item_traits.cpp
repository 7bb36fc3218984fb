#include "render/compute/item_traits.hpp"

#include <algorithm>

#include "shaders/raster/raster.h"

namespace wavereel {
namespace {

bool nearestWins(const DrawItem* item) {
    const gpu::RenderState& state = item->state;
    return state.depthWrite && state.depthTest == VK_COMPARE_OP_GREATER_OR_EQUAL && !state.usesStencil() &&
           (traitsOf(*item) & (TRAIT_DISCARDS | TRAIT_OWN_DEPTH | TRAIT_ALPHA_TO_COVERAGE)) == 0;
}

}  // namespace

size_t trianglesOf(const DrawItem& item) {
    return item.batch == nullptr ? 0 : item.batch->object->mesh->triangleCount() * item.copyCount;
}

size_t verticesOf(const DrawItem& item) {
    return item.batch->object->mesh->positions.size() * item.copyCount;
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
    const auto hides = [](const DrawItem& item) { return item.isOpaque() && nearestWins(&item); };
    order.unorderedCount = std::ranges::find_if_not(items.first(opaqueCount), hides) - items.begin();
    return order;
}

ItemOrder ItemOrder::ofDepth(std::span<const DrawItem> items) {
    ItemOrder order = ofScreen(items);
    order.unorderedCount -= std::ranges::stable_partition(order.all, nearestWins).size();
    return order;
}

}  // namespace wavereel
