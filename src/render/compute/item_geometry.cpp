#include "render/compute/item_geometry.hpp"

#include <algorithm>
#include <bit>

#include "shaders/raster/raster.h"

namespace wavereel {
namespace {

/// To the most that a device may ask of a storage buffer's offset.
size_t aligned(size_t bytes) {
    return 256 * groupsOf(bytes, 256);
}

uint32_t windingsOf(const gpu::RenderState& state) {
    if (state.cull == VK_CULL_MODE_NONE) return DRAW_CLOCKWISE | DRAW_COUNTER_CLOCKWISE;
    return (state.cull == VK_CULL_MODE_BACK_BIT) != state.mirrored ? DRAW_CLOCKWISE : DRAW_COUNTER_CLOCKWISE;
}

shader::ItemBlock blockOf(const DrawItem& item, const DeviceMesh& mesh, uint32_t firstId) {
    const gpu::DynamicState& dynamic = item.dynamic;
    // A vertex stage counts the batch's copies, and a built-in material the view's.
    shader::ItemBlock block{.indices = mesh.wordOf(mesh.indices),
                            .vertexCount = static_cast<uint32_t>(item.batch->vertexCount()),
                            .triangleCount = mesh.triangleCount,
                            .totalTriangles = static_cast<uint32_t>(trianglesOf(item)),
                            .firstCopy = item.firstCopy + (isLinked(item) ? 0 : item.batch->firstCopy),
                            .firstId = firstId,
                            .mirrored = item.state.mirrored,
                            .trianglesPerGroup = trianglesPerGroup(item),
                            .stencil = {dynamic.stencilReference, dynamic.stencilReadMask, dynamic.stencilWriteMask},
                            .windings = windingsOf(item.state),
                            .depthBias = {dynamic.depthBiasSlope, dynamic.depthBiasUnits},
                            .varyings = isLinked(item) ? fragmentFunctionOf(item).locations : 0,
                            .copyCount = item.copyCount};
    for (int attribute = 0; attribute < ATTRIBUTE_COUNT; ++attribute) {
        const uint32_t offset = mesh.wordOf(mesh.streams[attribute].bytes);
        block.streams[attribute] = {offset, mesh.streams[attribute].stride / 4, offset, 0};
    }
    return block;
}

/// Lays the attributes that waves change one after another. Returns their bytes.
size_t layOutWaves(const DeviceMesh& mesh, shader::ItemBlock& block) {
    uint32_t words = 0;
    for (const int attribute : {ATTRIBUTE_POSITION, ATTRIBUTE_NORMAL, ATTRIBUTE_TANGENT})
        block.streams[attribute].z = std::exchange(words, words + mesh.streams[attribute].bytes.size / 4);
    return size_t{4} * words;
}

}  // namespace

size_t ItemGeometry::shapeBytes(const DrawItem& item) {
    if (!hasVertexStage(item)) return 0;
    const size_t perVertex = (1 + std::popcount(fragmentFunctionOf(item).locations)) * sizeof(glm::vec4);
    return aligned(perVertex * verticesOf(item));
}

size_t ItemGeometry::boxBytes(const DrawItem& item) {
    return aligned(EXTENT_BYTES + groupsOf(trianglesOf(item), SCAN_GROUP) * (SCAN_GROUP + 1) * sizeof(uint64_t));
}

std::vector<PlacedItem> ItemGeometry::place(const ItemOrder& items) {
    size_t bytes = 0;
    for (const DrawItem* item : items.all) bytes += shapeBytes(*item);
    for (const DrawItem* item : items.ordered()) bytes += boxBytes(*item);
    const std::string name = "the vertices and boxes of target " + std::to_string(targets_++);
    const gpu::Slice buffer = bytes > 0 ? view_.context.scratch.buffer(view_.commands, name, bytes) : gpu::Slice{};
    size_t used = 0;
    const auto take = [&](size_t length) { return buffer.part(std::exchange(used, used + length), length); };

    std::vector<PlacedItem> placed;
    placed.reserve(items.all.size());
    uint32_t firstId = 1;
    for (const DrawItem* item : items.all) {
        placed.push_back(place(*item, firstId, take(shapeBytes(*item))));
        firstId += static_cast<uint32_t>(trianglesOf(*item));
        if (placed.size() <= items.unorderedCount) continue;
        placed.back().boxes = take(boxBytes(*item));
        placed.back().descriptors.storage(BOXES_BINDING, placed.back().boxes);
    }
    return placed;
}

PlacedItem ItemGeometry::place(const DrawItem& item, uint32_t firstId, const gpu::Slice& outputs) {
    PlacedItem placed{.item = &item, .needsShaping = hasVertexStage(item)};
    shader::ItemBlock block{};
    gpu::Slice whole = view_.copies;  // Kernels name these buffers even where they have no mesh to read.
    gpu::Slice shape = view_.copies;
    if (item.batch != nullptr) {
        const DeviceMesh& mesh = view_.meshOf(item);
        block = blockOf(item, mesh, firstId);
        whole = mesh.whole;
        shape = isLinked(item) ? outputs : whole;
        if (hasWaves(item)) {
            const size_t bytes = layOutWaves(mesh, block);
            gpu::Slice& shared = displaced_[{&mesh, item.resources}];
            placed.needsShaping = shared.buffer == nullptr;
            if (placed.needsShaping)
                shared =
                    view_.context.scratch.buffer(view_.commands, "waves " + std::to_string(displaced_.size()), bytes);
            shape = shared;
        }
    }
    placed.descriptors.uniform(ITEM_BINDING, view_.commands.stream(std::as_bytes(std::span(&block, 1))))
        .storage(MESH_BINDING, whole)
        .storage(SHAPE_BINDING, shape)
        .storage(COPIES_BINDING, view_.copies);
    return placed;
}

uint32_t trianglesPerGroup(const DrawItem& item) {
    // A cutout's pixels take so long that the workgroup with the most would keep all others waiting.
    const size_t groupsToFillAChip = isCutout(item) ? 16384 : 2048;
    return static_cast<uint32_t>(std::clamp<size_t>(trianglesOf(item) / groupsToFillAChip, 1, SCAN_GROUP));
}

}  // namespace wavereel
