#include "gpu/commands.hpp"

#include <algorithm>

#include "gpu/image_needs.hpp"

namespace wavereel::gpu {
namespace {

// In the operations of splitting.hpp. A copy may cross the bus.
constexpr double perByteCopied = 20;
constexpr double perByteFilled = 1;
constexpr double perSampleCleared = 10;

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
            return {VK_PIPELINE_STAGE_2_PRE_RASTERIZATION_SHADERS_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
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
        case Use::CopyWithin:
            return {VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_READ_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT,
                    VK_IMAGE_LAYOUT_GENERAL};
        case Use::None: break;
    }
    return {VK_PIPELINE_STAGE_2_NONE, VK_ACCESS_2_NONE, VK_IMAGE_LAYOUT_UNDEFINED};
}

VkExtent2D extentOf(Size size) {
    return {static_cast<uint32_t>(size.width), static_cast<uint32_t>(size.height)};
}

const ImageSpec& specOf(const Targets& targets) {
    return (targets.color != nullptr ? targets.color : targets.depth)->spec();
}

Region areaOf(const Targets& targets) {
    return targets.area.value_or(Region{0, 0, specOf(targets).width, specOf(targets).height});
}

VkRect2D rectOf(const Region& region) {
    return {{region.x, region.y}, extentOf({region.width, region.height})};
}

VkRenderingAttachmentInfo attachmentFor(VkImageView view, Use use, bool clear, bool store) {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = view,
            .imageLayout = accessFor(use).layout,
            .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = store ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE};
}

}  // namespace

Commands::Commands(const Device& device, const Budget& budget, bool timed)
    : device_(device),
      budget_(budget),
      submissions_(device, timed),
      arena_(device),
      outputs_(device),
      descriptors_(device) {}

void Commands::begin() {
    kept_.clear();
    arena_.reset();
    outputs_.reset();
    descriptors_.reset();
    bound_ = {};
    spent_ = 0;
    submissions_.beginFrame();
}

void Commands::submit() {
    if (buffer() == nullptr) return;  // The queue has failed, and `wait` will say so.
    if (drawing_) endDrawing();
    submissions_.submit();
}

void Commands::record(const std::function<void()>& commands) {
    begin();
    try {
        commands();
    } catch (...) {
        submit();
        throw;
    }
    submit();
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
    vkCmdPipelineBarrier2(buffer(), &dependency);
}

void Commands::barrier() {
    constexpr VkPipelineStageFlags2 earlier = VK_PIPELINE_STAGE_2_TRANSFER_BIT |
                                              VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT |
                                              VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT;
    memoryBarrier(buffer(), {earlier, VK_ACCESS_2_TRANSFER_WRITE_BIT | VK_ACCESS_2_SHADER_WRITE_BIT},
                  {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT});
}

void Commands::barrierAfterDraws() {
    memoryBarrier(buffer(), {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT},
                  {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT});
}

void Commands::copy(const Slice& source, const Slice& target) {
    spend(perByteCopied * static_cast<double>(source.size));
    const VkBufferCopy region{source.offset, target.offset, source.size};
    vkCmdCopyBuffer(buffer(), source.buffer, target.buffer, 1, &region);
}

void Commands::fill(const Slice& target, uint32_t word) {
    spend(perByteFilled * static_cast<double>(target.size));
    vkCmdFillBuffer(buffer(), target.buffer, target.offset, target.size, word);
}

void Commands::clear(DeviceImage& image, const VkClearColorValue& color) {
    spend(perSampleCleared * static_cast<double>(image.spec().size().area()));
    overwrite(image, Use::CopyTarget);
    const VkImageSubresourceRange range = image.everything();
    vkCmdClearColorImage(buffer(), image.handle(), accessFor(Use::CopyTarget).layout, &color, 1, &range);
}

void Commands::upload(const Slice& source, DeviceImage& image, int level) {
    const ImageSpec& spec = image.spec();
    const VkExtent2D extent = extentOf({std::max(spec.width >> level, 1), std::max(spec.height >> level, 1)});
    spend(perByteCopied * sizeof(uint32_t) * extent.width * extent.height * spec.layers);
    const VkBufferImageCopy region{
        .bufferOffset = source.offset,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, static_cast<uint32_t>(level), 0, spec.arrayLayers()},
        .imageExtent = {extent.width, extent.height, spec.depth()}};
    vkCmdCopyBufferToImage(buffer(), source.buffer, image.handle(), accessFor(Use::CopyTarget).layout, 1, &region);
}

void Commands::fillMipmaps(DeviceImage& image) {
    const ImageSpec& spec = image.spec();
    const auto layerOf = [](int level) {
        return VkImageSubresourceLayers{VK_IMAGE_ASPECT_COLOR_BIT, static_cast<uint32_t>(level), 0, 1};
    };
    const auto endOf = [&](int level) {
        return VkOffset3D{std::max(spec.width >> level, 1), std::max(spec.height >> level, 1), 1};
    };
    if (spec.levels > 1)
        device_.require(lacksFor(device_.physical(), spec.format, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT),
                        spec.name);
    const VkImageLayout layout = accessFor(Use::CopyWithin).layout;
    for (int level = 1; level < spec.levels; ++level) {
        spend(perByteCopied * endOf(level).x * endOf(level).y);
        use(image, Use::CopyWithin);
        const VkImageBlit region{layerOf(level - 1), {{}, endOf(level - 1)}, layerOf(level), {{}, endOf(level)}};
        vkCmdBlitImage(buffer(), image.handle(), layout, image.handle(), layout, 1, &region, VK_FILTER_LINEAR);
    }
}

void Commands::copy(DeviceImage& source, DeviceImage& target) {
    const VkExtent2D extent = extentOf(source.spec().size());
    spend(2 * perSampleCleared * extent.width * extent.height);
    use(source, Use::CopySource);
    overwrite(target, Use::CopyTarget);
    const VkImageCopy region{.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                             .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                             .extent = {extent.width, extent.height, 1}};
    vkCmdCopyImage(buffer(), source.handle(), accessFor(Use::CopySource).layout, target.handle(),
                   accessFor(Use::CopyTarget).layout, 1, &region);
}

void Commands::download(DeviceImage& source, const Slice& target) {
    const VkExtent2D extent = extentOf(source.spec().size());
    spend(perByteCopied * static_cast<double>(target.size));
    use(source, Use::CopySource);
    const VkBufferImageCopy region{.bufferOffset = target.offset,
                                   .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {extent.width, extent.height, 1}};
    vkCmdCopyImageToBuffer(buffer(), source.handle(), accessFor(Use::CopySource).layout, target.buffer, 1, &region);
}

void Commands::beginDrawing(const Targets& targets) {
    const ImageSpec& spec = specOf(targets);
    const Region area = areaOf(targets);
    const double clearing = perSampleCleared * area.width * area.height * spec.samples;
    // Drawing can go on in another submission only if its samples are stored.
    const bool fitsOne = clearing + targets.operations <= budget_.operations;
    if (!targets.keepSamples && fitsOne) makeRoom(clearing + targets.operations);
    spend(clearing);
    targets_ = targets;
    targets_.keepSamples |= !fitsOne;
    beginRendering();
    setViewport(0, 0, spec.size());
    setScissor(area);
}

void Commands::beginRendering() {
    const Targets& targets = targets_;
    const ImageSpec& spec = specOf(targets);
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
                               .renderArea = rectOf(areaOf(targets)),
                               .layerCount = 1,
                               .colorAttachmentCount = targets.color != nullptr ? 1u : 0u,
                               .pColorAttachments = &color,
                               .pDepthAttachment = targets.depth != nullptr ? &depth : nullptr,
                               .pStencilAttachment = stencils ? &depth : nullptr};
    vkCmdBeginRendering(buffer(), &info);
    drawing_ = true;
    bound_ = {};
}

void Commands::endDrawing() {
    vkCmdEndRendering(buffer());
    drawing_ = false;
    bound_ = {};
}

void Commands::setViewport(int x, int y, Size size) {
    applyViewport({static_cast<float>(x), static_cast<float>(y + size.height), static_cast<float>(size.width),
                   static_cast<float>(-size.height), 0, 1});
}

void Commands::setUnflippedViewport(Size size) {
    applyViewport({0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1});
}

void Commands::applyViewport(const VkViewport& viewport) {
    bound_.viewport = viewport;
    vkCmdSetViewport(buffer(), 0, 1, &viewport);
}

void Commands::setScissor(const Region& region) {
    bound_.scissor = region;
    const VkRect2D scissor = rectOf(region);
    vkCmdSetScissor(buffer(), 0, 1, &scissor);
}

void Commands::bind(const Pipeline& pipeline, const DynamicState& state) {
    const Pipeline* before = std::exchange(bound_.pipeline, &pipeline);
    bound_.streamCount = 0;
    if (before != &pipeline) vkCmdBindPipeline(buffer(), pipeline.point, pipeline.handle);
    if (before != nullptr && before->layout != pipeline.layout) {
        bound_.set = nullptr;
        bound_.pushed.clear();
    }
    if (!drawing_ || std::exchange(bound_.dynamic, state) == state) return;
    vkCmdSetDepthBiasEnable(buffer(), state.depthBiasSlope != 0 || state.depthBiasUnits != 0);
    vkCmdSetDepthBias(buffer(), state.depthBiasUnits, 0, state.depthBiasSlope);
    vkCmdSetStencilReference(buffer(), VK_STENCIL_FACE_FRONT_AND_BACK, state.stencilReference);
    vkCmdSetStencilCompareMask(buffer(), VK_STENCIL_FACE_FRONT_AND_BACK, state.stencilReadMask);
    vkCmdSetStencilWriteMask(buffer(), VK_STENCIL_FACE_FRONT_AND_BACK, state.stencilWriteMask);
}

void Commands::bindSet(VkDescriptorSet set) {
    bound_.set = set;
    vkCmdBindDescriptorSets(buffer(), bound_.pipeline->point, bound_.pipeline->layout, 0, 1, &set, 0, nullptr);
}

void Commands::push(const Descriptors& descriptors) {
    const std::vector<VkWriteDescriptorSet> writes = descriptors.writes(nullptr);
    if (writes.empty()) return;
    device_.require(
        shortfall("maxStorageBufferRange", descriptors.largestStorage(), device_.limits().maxStorageBufferRange),
        "so large a picture or batch of copies");
    bound_.pushed.update(descriptors);
    const Pipeline& pipeline = *bound_.pipeline;
    device_.pushDescriptors()(buffer(), pipeline.point, pipeline.layout, pipeline.pushedSet,
                              static_cast<uint32_t>(writes.size()), writes.data());
}

void Commands::pushBytes(std::span<const std::byte> bytes) {
    std::ranges::copy(bytes, bound_.constants.begin());
    bound_.constantBytes = bytes.size();
    vkCmdPushConstants(buffer(), bound_.pipeline->layout, everyStage, 0, static_cast<uint32_t>(bytes.size()),
                       bytes.data());
}

void Commands::bindVertices(std::span<const VertexStream> streams) {
    std::array<VkBuffer, mostStreams> buffers{};
    std::array<VkDeviceSize, mostStreams> offsets{};
    std::array<VkDeviceSize, mostStreams> strides{};
    for (size_t index = 0; index < streams.size(); ++index) {
        bound_.streams.at(index) = streams[index];
        buffers[index] = streams[index].bytes.buffer;
        offsets[index] = streams[index].bytes.offset;
        strides[index] = streams[index].stride;
    }
    bound_.streamCount = streams.size();
    vkCmdBindVertexBuffers2(buffer(), 0, static_cast<uint32_t>(streams.size()), buffers.data(), offsets.data(), nullptr,
                            strides.data());
}

}  // namespace wavereel::gpu
