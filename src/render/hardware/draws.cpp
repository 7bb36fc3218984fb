#include "render/hardware/draws.hpp"

#include <algorithm>

#include "render/hardware/late_tests.hpp"
#include "render/plan/draw_costs.hpp"

namespace wavereel {
namespace {

bool testsLate(const DrawItem& item, const DrawTarget& target) {
    return target.softwareFlags != 0 && target.formats.samples > 1 && item.batch != nullptr &&
           !item.program->testsEarly;
}

gpu::PipelineSpec pipelineOf(const DrawItem& item, const DrawTarget& target) {
    const gpu::Program& code = item.program->code;
    gpu::PipelineSpec spec{testsLate(item, target) ? &withLateTests(code) : &code, item.constants, target.formats,
                           item.state};
    if (item.program->tunesForSoftware) spec.constants[CONSTANT_FLAGS] |= target.softwareFlags;
    return spec;
}

/// lavapipe numbers the vertices that tessellation makes in one draw with 16 bits, and joins the wrong ones past that.
uint32_t mostTrianglesOf(const DrawItem& item, const gpu::Device& device) {
    constexpr uint32_t verticesOfPatch = 65 * 65;
    const bool overflows = device.info().kind == DeviceKind::Cpu && item.program->code.tessellates();
    return overflows ? UINT16_MAX / verticesOfPatch : UINT32_MAX;
}

bool takesCopies(const DrawItem& item) {
    const std::vector<gpu::VertexInput>& inputs = item.program->code.inputs;
    return !inputs.empty() && inputs.back().rate == VK_VERTEX_INPUT_RATE_INSTANCE;
}

/// A program that takes its copies as vertex inputs counts them among the view's, and any other among its batch's.
gpu::DrawRange instancesOf(const DrawItem& item) {
    gpu::DrawRange range = rangeOf(item);
    if (takesCopies(item)) range.firstCopy += item.batch->firstCopy;
    return range;
}

/// Returns its indices.
gpu::Slice bindMesh(const BoundView& view, const DrawItem& item) {
    std::array<gpu::VertexStream, 2 * (ATTRIBUTE_COPY + 3)> streams;
    size_t count = 0;
    const auto add = [&](const BoundView& from, const DeviceMesh& mesh, size_t attributes) {
        for (size_t index = 0; index < attributes; ++index) streams[count++] = mesh.streams[index];
        for (uint32_t row = 0; row < 3 && takesCopies(item); ++row)
            streams[count++] = {from.copies.part(row * sizeof(glm::vec4), sizeof(glm::vec4)), sizeof(glm::mat3x4)};
    };
    const DeviceMesh& own = view.meshOf(item);
    add(view, own, ATTRIBUTE_COUNT);
    if (item.program->atOneInstant != nullptr) {
        const size_t index = item.batch - view.plan.draws.batches.data();
        add(*view.later, view.later->meshOf(view.later->plan.draws.batches[index]), ATTRIBUTE_NORMAL + 1);
    }
    view.commands.bindVertices(std::span(streams).first(item.program->code.inputs.size()));
    return own.indices;
}

}  // namespace

void listItemPipelines(std::span<const DrawItem> items, const DrawTarget& target, gpu::PipelineList& list) {
    for (const DrawItem& item : items) list.add(pipelineOf(item, target));
}

void drawItems(const BoundView& view, std::span<const DrawItem> items, const DrawTarget& target,
               const shader::PassBlock& block, const gpu::Descriptors& more) {
    for (const DrawItem& item : items) {
        view.use(pipelineOf(item, target), item.dynamic);
        view.commands.push(view.descriptorsOf(item));
        view.commands.push(more);
        if (testsLate(item, target))
            view.commands.push(gpu::Descriptors().storage(idleStoreBinding, view.commands.output(sizeof(uint32_t))));
        const gpu::Slice indices = item.batch != nullptr ? bindMesh(view, item) : gpu::Slice{};
        const auto pushBlock = [&](const gpu::DrawRange& range) {
            shader::PassBlock own = block;
            own.firstTriangle = range.firstTriangle;
            view.commands.pushConstants(own);
        };
        const gpu::DrawRange whole = instancesOf(item);
        const uint32_t step = mostTrianglesOf(item, view.context.device);
        if (whole.triangles <= step) {
            view.commands.draw(whole, indices, item.cost, pushBlock);
            continue;
        }
        for (uint32_t copy = whole.firstCopy; copy < whole.firstCopy + whole.copies; ++copy) {
            for (uint32_t first = 0; first < whole.triangles; first += step)
                view.commands.draw({first, std::min(step, whole.triangles - first), copy, 1}, indices, item.cost,
                                   pushBlock);
        }
    }
}

}  // namespace wavereel
