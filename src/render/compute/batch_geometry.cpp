#include "render/compute/batch_geometry.hpp"

#include <algorithm>

#include "shaders/raster/raster.h"

namespace wavereel {
namespace {

uint32_t wordsInto(const gpu::Slice& whole, const gpu::Slice& part) {
    return static_cast<uint32_t>((part.offset - whole.offset) / 4);
}

constexpr std::array displacedAttributes{ATTRIBUTE_POSITION, ATTRIBUTE_NORMAL, ATTRIBUTE_TANGENT};

VkDeviceSize shapeBytes(const DeviceMesh& mesh) {
    VkDeviceSize bytes = 0;
    for (const int attribute : displacedAttributes) bytes += mesh.streams[attribute].bytes.size;
    return bytes;
}

shader::BatchBlock blockOf(const DrawItem& item, const DeviceMesh& mesh, uint32_t firstId) {
    const DrawBatch& batch = *item.batch;
    shader::BatchBlock block{.indices = wordsInto(mesh.whole, mesh.indices),
                             .vertexCount = static_cast<uint32_t>(batch.object->mesh->positions.size()),
                             .triangleCount = mesh.triangleCount,
                             .totalTriangles = static_cast<uint32_t>(totalTriangles(batch)),
                             .firstCopy = batch.firstCopy,
                             .firstId = firstId,
                             .mirrored = batch.mirrored,
                             .trianglesPerGroup = trianglesPerGroup(batch)};
    for (int attribute = 0; attribute < ATTRIBUTE_COUNT; ++attribute) {
        const uint32_t offset = wordsInto(mesh.whole, mesh.streams[attribute].bytes);
        block.streams[attribute] = {offset, mesh.streams[attribute].stride / 4, offset, 0};
    }
    if (!hasWaves(item)) return block;
    uint32_t offset = 0;
    for (const int attribute : displacedAttributes) {
        block.streams[attribute].z = std::exchange(offset, offset + mesh.streams[attribute].bytes.size / 4);
    }
    return block;
}

}  // namespace

std::vector<const DrawItem*> oneItemPerBatch(const ViewPlan& plan) {
    std::vector<const DrawItem*> chosen(plan.draws.batches.size());
    const auto note = [&](const std::vector<DrawItem>& items) {
        for (const DrawItem& item : items) chosen[item.batch - plan.draws.batches.data()] = &item;
    };
    for (const Tile& tile : plan.maps.tiles) note(tile.items);
    note(plan.items);
    std::erase(chosen, nullptr);
    return chosen;
}

BatchGeometry::BatchGeometry(const BoundView& view) {
    std::map<std::pair<const Mesh*, const Resources*>, gpu::Slice> shapes;
    uint32_t firstId = 1;
    for (const DrawItem* item : oneItemPerBatch(view.plan)) {
        const DeviceMesh& mesh = view.meshOf(*item);
        const auto [shape, isNew] = shapes.try_emplace({item->batch->object->mesh.get(), item->resources}, mesh.whole);
        if (isNew && hasWaves(*item)) {
            const std::string name = "waves " + std::to_string(displaced_.size());
            shape->second = view.context.scratch.buffer(view.commands, name, shapeBytes(mesh));
            displaced_.push_back(item);
        }
        const shader::BatchBlock block = blockOf(*item, mesh, firstId);
        descriptors_[item->batch]
            .uniform(BATCH_BINDING, view.commands.stream(std::as_bytes(std::span(&block, 1))))
            .storage(MESH_BINDING, mesh.whole)
            .storage(SHAPE_BINDING, shape->second)
            .storage(COPIES_BINDING, view.copies);
        firstId += block.totalTriangles;
    }
}

uint32_t trianglesPerGroup(const DrawBatch& batch) {
    constexpr size_t groupsToFillAChip = 2048;
    return static_cast<uint32_t>(std::clamp<size_t>(totalTriangles(batch) / groupsToFillAChip, 1, SCAN_GROUP));
}

}  // namespace wavereel
