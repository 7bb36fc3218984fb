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
    for (const int attribute : displacedAttributes) bytes += mesh.streams[attribute].size;
    return bytes;
}

shader::BatchBlock blockOf(const DrawBatch& batch, const DeviceMesh& mesh, uint32_t firstId) {
    shader::BatchBlock block{.indices = wordsInto(mesh.whole, mesh.indices),
                             .vertexCount = static_cast<uint32_t>(batch.object->mesh->positions.size()),
                             .triangleCount = mesh.triangleCount,
                             .totalTriangles = static_cast<uint32_t>(totalTriangles(batch)),
                             .firstCopy = batch.firstCopy,
                             .firstId = firstId,
                             .mirrored = batch.mirrored,
                             .trianglesPerGroup = trianglesPerGroup(batch)};
    for (int attribute = 0; attribute < ATTRIBUTE_COUNT; ++attribute) {
        const uint32_t offset = wordsInto(mesh.whole, mesh.streams[attribute]);
        block.streams[attribute] = {offset, mesh.inputs[attribute].stride / 4, offset, 0};
    }
    if (batch.material->waves.empty()) return block;
    uint32_t offset = 0;
    for (const int attribute : displacedAttributes) {
        block.streams[attribute].z = std::exchange(offset, offset + mesh.streams[attribute].size / 4);
    }
    return block;
}

}  // namespace

BatchGeometry::BatchGeometry(RenderContext& context, gpu::Commands& commands, const BoundView& view) {
    const ViewPlan& plan = view.plan;
    std::map<std::pair<const Mesh*, const MaterialState*>, gpu::Slice> shapes;
    uint32_t firstId = 1;
    for (const uint32_t index : drawnBatches(plan)) {
        const DrawBatch& batch = plan.draws.batches[index];
        const DeviceMesh& mesh = view.meshOf(batch);
        gpu::Slice& shape = shapes.try_emplace({batch.object->mesh.get(), batch.material}, mesh.whole).first->second;
        if (!batch.material->waves.empty() && shape.buffer == mesh.whole.buffer) {
            shape =
                context.scratch.buffer(commands, "waves " + std::to_string(displacements_.size()), shapeBytes(mesh));
            displacements_.push_back({index, batch.object->mesh->positions.size()});
        }
        descriptors_[index]
            .uniform(BATCH_BINDING, commands.stream(blockOf(batch, mesh, firstId)))
            .storage(MESH_BINDING, mesh.whole)
            .storage(SHAPE_BINDING, shape)
            .storage(COPIES_BINDING, view.copies);
        firstId += static_cast<uint32_t>(totalTriangles(batch));
    }
}

uint32_t trianglesPerGroup(const DrawBatch& batch) {
    constexpr size_t groupsToFillAChip = 2048;
    return static_cast<uint32_t>(std::clamp<size_t>(totalTriangles(batch) / groupsToFillAChip, 1, SCAN_GROUP));
}

ScreenArea screenAreaOf(const DrawBatch& batch, const glm::mat4& clipFromWorld, Size target) {
    const glm::vec2 size(target.width, target.height);
    Bounds pixels;
    for (int index = 0; index < 8; ++index) {
        const glm::vec4 clip = clipFromWorld * glm::vec4(batch.bounds.corner(index), 1);
        if (!(clip.z < clip.w)) return {.size = target};  // It reaches past the near plane.
        pixels.add({(0.5f + glm::vec2(0.5f, -0.5f) * glm::vec2(clip) / clip.w) * size, 0});
    }
    constexpr float slack = 2;
    const glm::ivec2 first = glm::clamp(glm::vec2(pixels.low) - slack, glm::vec2(0), size);
    const glm::ivec2 end = glm::clamp(glm::vec2(pixels.high) + slack + 1.0f, glm::vec2(0), size);
    const glm::ivec2 corner = first / BIN_SIDE * BIN_SIDE;  // Aligned rows are read in fewer transactions.
    return {corner, {end.x - corner.x, end.y - corner.y}};
}

}  // namespace wavereel
