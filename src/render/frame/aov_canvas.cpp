#include "render/frame/aov_canvas.hpp"

#include <bit>

#include <glm/matrix.hpp>

#include "render/plan/programs.hpp"
#include "shaders/aov/aov.h"
#include "shaders/post/output.h"

namespace wavereel {
namespace {

/// Rows that one dispatch writes. They fit the least that Vulkan promises of a storage buffer's range, and keep every
/// band's offset aligned.
constexpr int aovBandRows = 512;

struct AovPlane {
    size_t offset = 0;
    size_t pixelBytes = 0;  ///< 0 for one that was not asked for.
};

/// In the order of `AovPlanes`, and then their end.
std::array<AovPlane, AOV_PLANE_COUNT + 1> layOutPlanes(Size size, const AovSet& aovs) {
    constexpr size_t alignment = 256;  // The most that Vulkan may ask.
    std::array<AovPlane, AOV_PLANE_COUNT + 1> planes{
        {{0, aovs.depth ? 4u : 0u}, {0, aovs.normal ? 12u : 0u}, {0, aovs.id ? 4u : 0u}, {0, aovs.motion ? 8u : 0u}}};
    for (size_t index = 0; index < AOV_PLANE_COUNT; ++index) {
        const size_t end = planes[index].offset + planes[index].pixelBytes * size.area();
        planes[index + 1].offset = (end + alignment - 1) / alignment * alignment;
    }
    return planes;
}

gpu::PipelineSpec aovPipeline(const AovSet& aovs) {
    constexpr VkDescriptorType plane = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    static const gpu::Program program({builtInStage("aov_planes.comp")}, {{{0, plane},
                                                                           {1, plane},
                                                                           {2, plane},
                                                                           {3, plane},
                                                                           textureAt(AOV_SURFACES_BINDING),
                                                                           textureAt(AOV_DEPTHS_BINDING)}});
    return {&program, {aovs.depth, aovs.normal, aovs.id, aovs.motion}};
}

shader::AovPanelBlock aovBlockOf(const PanelPlan& plan) {
    const ViewPlan& now = plan.aovViews.front();
    const glm::dmat3 sky(now.block.skyFromClip);
    const glm::dmat3 laterSky(plan.aovViews.back().block.skyFromClip);
    const glm::dmat4 viewFromClip = glm::inverse(glm::dmat4(now.camera.clipFromView));
    return {.skyShift = glm::mat3x4(glm::mat3(glm::inverse(laterSky) * (sky - laterSky))),
            .depthTerms = {viewFromClip[2].z, viewFromClip[3].z, viewFromClip[2].w, viewFromClip[3].w},
            .edge = plan.panel->edge,
            .origin = plan.panel->origin};
}

}  // namespace

void AovCanvas::listPipelines(const FramePlan& frame, gpu::PipelineList& list) {
    if (frame.aovs.any()) list.add(aovPipeline(frame.aovs));
}

size_t AovCanvas::bytesOf(Size size, const AovSet& aovs) {
    return layOutPlanes(size, aovs).back().offset;
}

AovPlanes AovCanvas::planesIn(const gpu::Slice& buffer, Size size, const AovSet& aovs) {
    const auto planes = layOutPlanes(size, aovs);
    const auto numbers = [&]<class Number>(size_t index, std::span<const Number>& plane) {
        plane = {reinterpret_cast<const Number*>(buffer.mapped + planes[index].offset),
                 size.area() * planes[index].pixelBytes / sizeof(Number)};
    };
    AovPlanes found;
    numbers(0, found.depth);
    numbers(1, found.normal);
    numbers(2, found.id);
    numbers(3, found.motion);
    return found;
}

AovCanvas::AovCanvas(RenderContext& context, gpu::Commands& commands, const FramePlan& frame)
    : context_(context), commands_(commands), frame_(frame) {
    const auto planes = layOutPlanes(frame.size, frame.aovs);
    const size_t bytes = planes.back().offset;
    const size_t depthBytes = planes[1].offset;
    planes_ = context.scratch.buffer(commands, "the passes' planes", bytes).part(0, bytes);
    commands.barrier();
    if (depthBytes > 0) commands.fill(planes_.part(0, depthBytes), std::bit_cast<uint32_t>(float{AOV_NO_DEPTH}));
    if (bytes > depthBytes) commands.fill(planes_.part(depthBytes, bytes - depthBytes), 0);
}

void AovCanvas::place(const PanelPlan& plan) {
    const DrawPass& pass = plan.aovViews.front().depthTextures.back();
    const auto fetched = [&](const gpu::ImageSpec& spec) {
        return context_.fetched(context_.scratch.image(commands_, spec).view());
    };
    const auto planes = layOutPlanes(frame_.size, frame_.aovs);
    shader::AovPanelBlock block = aovBlockOf(plan);
    for (block.firstRow = 0; block.firstRow < frame_.size.height; block.firstRow += aovBandRows) {
        const Size band{frame_.size.width, std::min(aovBandRows, frame_.size.height - block.firstRow)};
        const size_t firstPixel = Size{band.width, block.firstRow}.area();
        gpu::Descriptors descriptors;
        for (uint32_t index = 0; index < AOV_PLANE_COUNT; ++index) {
            const auto [offset, each] = planes[index];
            descriptors.storage(index, each > 0 ? planes_.part(offset + firstPixel * each, band.area() * each)
                                                : planes_.part(0, sizeof(glm::vec2)));
        }
        descriptors.sampled(AOV_SURFACES_BINDING, fetched(*pass.color))
            .sampled(AOV_DEPTHS_BINDING, fetched(*pass.depth));
        block.bandSize = {band.width, band.height};
        commands_.barrier();
        commands_.bind(context_.pipelines.get(aovPipeline(frame_.aovs)));
        commands_.push(descriptors);
        commands_.pushConstants(block);
        commands_.dispatch(band, {IMAGE_GROUP, IMAGE_GROUP});
    }
}

void AovCanvas::copyTo(const gpu::Slice& target) {
    commands_.barrier();
    commands_.copy(planes_, target);
    commands_.mark("passes");
}

}  // namespace wavereel
