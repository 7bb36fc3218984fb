#include "render/hardware/draws.hpp"

#include <algorithm>

#include "render/hardware/late_tests.hpp"
#include "render/plan/draw_costs.hpp"

namespace wavereel {
namespace {

bool testsLate(const DrawItem& item, const DrawTarget& target) {
    return target.softwareFlags != 0 && target.formats.samples > 1 && item.batch != nullptr;
}

gpu::PipelineSpec pipelineOf(const DrawItem& item, const DrawTarget& target) {
    const gpu::Program& code = item.program->code;
    gpu::PipelineSpec spec{testsLate(item, target) ? &withLateTests(code) : &code, item.constants, target.formats,
                           item.state};
    if (item.program->tunesForSoftware) spec.constants[CONSTANT_FLAGS] |= target.softwareFlags;
    return spec;
}

/// Returns its indices.
gpu::Slice bindMesh(const BoundView& view, const DrawItem& item) {
    const DeviceMesh& mesh = view.meshOf(item);
    std::array<gpu::VertexStream, ATTRIBUTE_COPY + 3> streams;
    std::ranges::copy(mesh.streams, streams.begin());
    for (uint32_t row = 0; row < 3; ++row) {
        const size_t start = item.batch->firstCopy * sizeof(glm::mat3x4) + row * sizeof(glm::vec4);
        streams[ATTRIBUTE_COPY + row] = {view.copies.part(start, sizeof(glm::vec4)), sizeof(glm::mat3x4)};
    }
    view.commands.bindVertices(std::span(streams).first(item.program->code.inputs.size()));
    return mesh.indices;
}

}  // namespace

void listItemPipelines(std::span<const DrawItem> items, const DrawTarget& target, gpu::PipelineList& list) {
    for (const DrawItem& item : items) list.add(pipelineOf(item, target));
}

void drawItems(const BoundView& view, std::span<const DrawItem> items, const DrawTarget& target,
               const shader::PassBlock& block) {
    for (const DrawItem& item : items) {
        view.use(pipelineOf(item, target), item.dynamic);
        view.commands.push(view.descriptorsOf(item));
        if (testsLate(item, target))
            view.commands.push(gpu::Descriptors().storage(idleStoreBinding, view.commands.output(sizeof(uint32_t))));
        view.commands.pushConstants(block);
        view.commands.draw(rangeOf(item), item.batch != nullptr ? bindMesh(view, item) : gpu::Slice{}, item.cost);
    }
}

}  // namespace wavereel
