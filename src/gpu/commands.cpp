#include "gpu/commands.hpp"

#include <algorithm>

namespace wavereel::gpu {
namespace {

constexpr uint32_t mostMarks = 4096;

struct Access {
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 access;
    VkImageLayout layout;
};

Access accessFor(Use use) {
    switch (use) {
        case Use::ColorTarget:
            return {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                    VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
                    VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
        case Use::DepthTarget:
            return {VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
                    VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
                    VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
        case Use::Sampled:
            return {VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
                        VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                    VK_ACCESS_2_SHADER_READ_BIT, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        case Use::Storage:
            return {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_SHADER_WRITE_BIT,
                    VK_IMAGE_LAYOUT_GENERAL};
        case Use::CopySource:
            return {VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_READ_BIT,
                    VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
        case Use::CopyTarget:
            return {VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT,
                    VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
        case Use::None: break;
    }
    return {VK_PIPELINE_STAGE_2_NONE, VK_ACCESS_2_NONE, VK_IMAGE_LAYOUT_UNDEFINED};
}

VkExtent2D extentOf(Size size) {
    return {static_cast<uint32_t>(size.width), static_cast<uint32_t>(size.height)};
}

VkRenderingAttachmentInfo attachmentFor(VkImageView view, Use use, bool clear, bool store) {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = view,
            .imageLayout = accessFor(use).layout,
            .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = store ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE};
}

void memoryBarrier(VkCommandBuffer buffer, const Access& before, const Access& after) {
    const VkMemoryBarrier2 barrier{
        VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, nullptr, before.stages, before.access, after.stages, after.access};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(buffer, &dependency);
}

}  // namespace

Commands::Commands(const Device& device, bool timed) : device_(device), arena_(device), descriptors_(device) {
    VkDevice owner = device.handle();
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                       .queueFamilyIndex = device.queueFamily()};
    check(vkCreateCommandPool(owner, &pool, nullptr, pool_.put(owner)), "creating a command pool");
    const VkCommandBufferAllocateInfo buffer{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(owner, &buffer, &buffer_), "allocating a command buffer");
    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    check(vkCreateFence(owner, &fence, nullptr, fence_.put(owner)), "creating a fence");
    if (!timed || device.limits().timestampComputeAndGraphics == VK_FALSE) return;
    const VkQueryPoolCreateInfo queries{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = mostMarks};
    check(vkCreateQueryPool(owner, &queries, nullptr, timestamps_.put(owner)), "creating timestamps");
}

void Commands::begin() {
    kept_.clear();
    marks_.clear();
    arena_.reset();
    descriptors_.reset();
    pipeline_ = nullptr;
    check(vkResetCommandPool(device_.handle(), pool_, 0), "starting a frame");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(buffer_, &info), "starting a frame");
    if (timestamps_ != nullptr) vkCmdResetQueryPool(buffer_, timestamps_, 0, mostMarks);
    mark("start");
}

void Commands::submit() {
    if (drawing_) endDrawing();
    memoryBarrier(buffer_, {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT},
                  {VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT});
    check(vkEndCommandBuffer(buffer_), "recording a frame");

    VkFence fence = fence_;
    check(vkResetFences(device_.handle(), 1, &fence), "submitting a frame");
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &buffer_};
    check(vkQueueSubmit(device_.queue(), 1, &info, fence), "submitting a frame");
    submitted_ = true;
}

void Commands::wait() {
    if (!submitted_) return;
    VkFence fence = fence_;
    check(vkWaitForFences(device_.handle(), 1, &fence, VK_TRUE, UINT64_MAX), "drawing a frame");
    submitted_ = false;
}

Slice Commands::stream(std::span<const std::byte> bytes) {
    const Slice slice = scratch(bytes.size());
    std::ranges::copy(bytes, slice.mapped);
    return slice;
}

Slice Commands::staging(size_t bytes) {
    const auto buffer = std::make_shared<Buffer>(device_, bytes, Memory::Staging, "an upload");
    keep(buffer);
    return buffer->whole();
}

void Commands::use(DeviceImage& image, Use next) {
    const bool onlyReads = next == Use::Sampled || next == Use::CopySource;
    if (image.use_ != next || !onlyReads) transition(image, next, true);
}

void Commands::overwrite(DeviceImage& image, Use next) {
    transition(image, next, false);
}

void Commands::transition(DeviceImage& image, Use next, bool keepContent) {
    const Access before = accessFor(std::exchange(image.use_, next));
    const Access after = accessFor(next);
    const bool sameLayout = before.layout == after.layout;
    const VkImageMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = before.stages,
        .srcAccessMask = before.access,
        .dstStageMask = after.stages,
        .dstAccessMask = after.access,
        .oldLayout = keepContent || sameLayout ? before.layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .newLayout = after.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image.handle(),
        .subresourceRange = image.everything()};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(buffer_, &dependency);
}

void Commands::barrier() {
    constexpr VkPipelineStageFlags2 earlier = VK_PIPELINE_STAGE_2_TRANSFER_BIT |
                                              VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT |
                                              VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT;
    memoryBarrier(buffer_, {earlier, VK_ACCESS_2_TRANSFER_WRITE_BIT | VK_ACCESS_2_SHADER_WRITE_BIT},
                  {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT});
}

void Commands::copy(const Slice& source, const Slice& target) {
    const VkBufferCopy region{source.offset, target.offset, source.size};
    vkCmdCopyBuffer(buffer_, source.buffer, target.buffer, 1, &region);
}

void Commands::fill(const Slice& target, uint32_t word) {
    vkCmdFillBuffer(buffer_, target.buffer, target.offset, target.size, word);
}

void Commands::clear(DeviceImage& image, const VkClearColorValue& color) {
    overwrite(image, Use::CopyTarget);
    const VkImageSubresourceRange range = image.everything();
    vkCmdClearColorImage(buffer_, image.handle(), accessFor(Use::CopyTarget).layout, &color, 1, &range);
}

void Commands::upload(const Slice& source, DeviceImage& image, int level) {
    const ImageSpec& spec = image.spec();
    const VkExtent2D extent = extentOf({std::max(spec.width >> level, 1), std::max(spec.height >> level, 1)});
    const VkBufferImageCopy region{
        .bufferOffset = source.offset,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, static_cast<uint32_t>(level), 0, spec.arrayLayers()},
        .imageExtent = {extent.width, extent.height, spec.depth()}};
    vkCmdCopyBufferToImage(buffer_, source.buffer, image.handle(), accessFor(Use::CopyTarget).layout, 1, &region);
}

void Commands::beginDrawing(const Targets& targets) {
    const ImageSpec& spec = (targets.color != nullptr ? targets.color : targets.depth)->spec();
    VkRenderingAttachmentInfo color{};
    VkRenderingAttachmentInfo depth{};
    if (targets.color != nullptr) {
        const bool decoded = targets.rawColor && spec.format == VK_FORMAT_R8G8B8A8_SRGB;
        transition(*targets.color, Use::ColorTarget, !targets.clearColor);
        color = attachmentFor(decoded ? targets.color->rawView() : targets.color->attachment(), Use::ColorTarget,
                              targets.clearColor.has_value(), targets.keepSamples || targets.resolve == nullptr);
        color.clearValue.color = targets.clearColor.value_or(VkClearColorValue{});
    }
    if (targets.resolve != nullptr) {
        overwrite(*targets.resolve, Use::ColorTarget);
        color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        color.resolveImageView = targets.resolve->attachment();
        color.resolveImageLayout = color.imageLayout;
    }
    if (targets.depth != nullptr) {
        use(*targets.depth, Use::DepthTarget);
        depth = attachmentFor(targets.depth->attachment(targets.depthLayer), Use::DepthTarget, targets.clearDepth,
                              targets.keepSamples);
    }
    const bool stencils = targets.depth != nullptr && hasStencil(targets.depth->spec().format);
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {.extent = extentOf(spec.size())},
                               .layerCount = 1,
                               .colorAttachmentCount = targets.color != nullptr ? 1u : 0u,
                               .pColorAttachments = &color,
                               .pDepthAttachment = targets.depth != nullptr ? &depth : nullptr,
                               .pStencilAttachment = stencils ? &depth : nullptr};
    vkCmdBeginRendering(buffer_, &info);
    drawing_ = true;
    pipeline_ = nullptr;
    dynamic_.reset();
    setViewport(0, 0, spec.size());
}

void Commands::endDrawing() {
    vkCmdEndRendering(buffer_);
    drawing_ = false;
}

void Commands::setViewport(int x, int y, Size size) {
    const VkViewport viewport{static_cast<float>(x),
                              static_cast<float>(y + size.height),
                              static_cast<float>(size.width),
                              static_cast<float>(-size.height),
                              0,
                              1};
    vkCmdSetViewport(buffer_, 0, 1, &viewport);
    const VkRect2D scissor{{x, y}, extentOf(size)};
    vkCmdSetScissor(buffer_, 0, 1, &scissor);
}

void Commands::setUnflippedViewport(Size size) {
    const VkViewport viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
    vkCmdSetViewport(buffer_, 0, 1, &viewport);
}

void Commands::bind(const Pipeline& pipeline, const DynamicState& state) {
    if (std::exchange(pipeline_, &pipeline) != &pipeline) vkCmdBindPipeline(buffer_, pipeline.point, pipeline.handle);
    if (!drawing_ || std::exchange(dynamic_, state) == state) return;
    vkCmdSetDepthBiasEnable(buffer_, state.depthBiasSlope != 0 || state.depthBiasUnits != 0);
    vkCmdSetDepthBias(buffer_, state.depthBiasUnits, 0, state.depthBiasSlope);
    vkCmdSetStencilReference(buffer_, VK_STENCIL_FACE_FRONT_AND_BACK, state.stencilReference);
    vkCmdSetStencilCompareMask(buffer_, VK_STENCIL_FACE_FRONT_AND_BACK, state.stencilReadMask);
    vkCmdSetStencilWriteMask(buffer_, VK_STENCIL_FACE_FRONT_AND_BACK, state.stencilWriteMask);
}

void Commands::bindSet(uint32_t index, VkDescriptorSet set) {
    vkCmdBindDescriptorSets(buffer_, pipeline_->point, pipeline_->layout, index, 1, &set, 0, nullptr);
}

void Commands::push(const Descriptors& descriptors) {
    const std::vector<VkWriteDescriptorSet> writes = descriptors.writes(nullptr);
    if (writes.empty()) return;
    device_.pushDescriptors()(buffer_, pipeline_->point, pipeline_->layout, pipeline_->pushedSet,
                              static_cast<uint32_t>(writes.size()), writes.data());
}

void Commands::pushBytes(const void* bytes, uint32_t size) {
    vkCmdPushConstants(buffer_, pipeline_->layout, everyStage, 0, size, bytes);
}

void Commands::bindVertices(std::span<const VertexStream> streams) {
    constexpr size_t most = 16;  // All that Vulkan promises.
    std::array<VkBuffer, most> buffers{};
    std::array<VkDeviceSize, most> offsets{};
    std::array<VkDeviceSize, most> strides{};
    for (size_t index = 0; index < streams.size(); ++index) {
        buffers.at(index) = streams[index].bytes.buffer;
        offsets[index] = streams[index].bytes.offset;
        strides[index] = streams[index].stride;
    }
    vkCmdBindVertexBuffers2(buffer_, 0, static_cast<uint32_t>(streams.size()), buffers.data(), offsets.data(), nullptr,
                            strides.data());
}

void Commands::dispatch(Size threads, Size group) {
    vkCmdDispatch(buffer_, (threads.width + group.width - 1) / group.width,
                  (threads.height + group.height - 1) / group.height, 1);
}

void Commands::mark(const char* name) {
    if (timestamps_ == nullptr || marks_.size() == mostMarks) return;
    vkCmdWriteTimestamp2(buffer_, VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT, timestamps_,
                         static_cast<uint32_t>(marks_.size()));
    marks_.push_back(name);
}

std::vector<Timing> Commands::timings() const {
    if (marks_.empty()) return {};
    std::vector<uint64_t> ticks(marks_.size());
    check(vkGetQueryPoolResults(device_.handle(), timestamps_, 0, static_cast<uint32_t>(ticks.size()),
                                ticks.size() * sizeof(uint64_t), ticks.data(), sizeof(uint64_t),
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "reading timestamps");
    std::vector<Timing> all;
    for (size_t index = 1; index < ticks.size(); ++index) {
        const uint64_t elapsed = std::max(ticks[index], ticks[index - 1]) - ticks[index - 1];
        all.push_back({marks_[index], static_cast<double>(elapsed) * device_.limits().timestampPeriod * 1e-9});
    }
    return all;
}

}  // namespace wavereel::gpu
