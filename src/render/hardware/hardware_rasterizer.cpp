#include "render/hardware/hardware_rasterizer.hpp"

#include <algorithm>

#include "render/hardware/accumulation.hpp"
#include "render/hardware/layer_draws.hpp"
#include "render/plan/draw_costs.hpp"
#include "render/plan/layer_groups.hpp"
#include "render/plan/programs.hpp"

namespace wavereel {
namespace {

constexpr DrawTarget mapTarget{{.depth = VK_FORMAT_D32_SFLOAT}};

std::span<const DrawItem> skyOf(const ViewPlan& plan) {
    return plan.sky ? std::span(&*plan.sky, 1) : std::span<const DrawItem>();
}

uint32_t softwareFlagsFor(const RenderContext& context) {
    return context.tunedForSoftware ? FLAG_FLAT_INPUTS : 0;
}

DrawTarget targetOf(const DrawPass& pass, const RenderContext& context) {
    const auto format = [](const std::optional<gpu::ImageSpec>& image) {
        return image ? image->format : VK_FORMAT_UNDEFINED;
    };
    return {{format(pass.color), format(pass.depth)}, softwareFlagsFor(context)};
}

/// Vulkan promises one of the two.
VkFormat stencilFormat(const gpu::Device& device) {
    const bool floats =
        device.physical().offers(VK_FORMAT_D32_SFLOAT_S8_UINT, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT);
    return floats ? VK_FORMAT_D32_SFLOAT_S8_UINT : VK_FORMAT_D24_UNORM_S8_UINT;
}

DrawTarget sceneTarget(const ViewPlan& plan, const RenderContext& context) {
    const bool stencils =
        std::ranges::any_of(plan.items, [](const DrawItem& item) { return item.state.usesStencil(); });
    return {{plan.colorFormat, stencils ? stencilFormat(context.device) : VK_FORMAT_D32_SFLOAT, plan.passes[0].samples},
            softwareFlagsFor(context),
            plan.packsShorts()};
}

/// A software rasteriser converts to sRGB once for each sample, and a shader once for all four. So where nothing
/// blends, programs that can do so write the bytes themselves.
DrawTarget opaqueTarget(const ViewPlan& plan, DrawTarget target) {
    const auto encodes = [](const DrawItem& item) { return item.program->tunesForSoftware; };
    if (target.softwareFlags != 0 && target.formats.samples > 1 && target.formats.color == VK_FORMAT_R8G8B8A8_SRGB &&
        std::ranges::all_of(plan.opaque(), encodes)) {
        target.formats.color = VK_FORMAT_R8G8B8A8_UNORM;
        target.softwareFlags |= FLAG_ENCODES;
    }
    return target;
}

/// Tone mapping reads the samples one by one.
bool resolvesFirst(const ViewPlan& plan) {
    return plan.passes[0].samples > 1 && plan.toneMapping == ToneMapping::None;
}

gpu::PipelineSpec depthCopyPipeline(int samples) {
    const char* name = samples > 1 ? "first_depth_samples.comp" : "first_depth.comp";
    return {&pictureProgram(name, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)};
}

}  // namespace

void HardwareRasterizer::listPipelines(const ViewPlan& plan, const RenderContext& context, gpu::PipelineList& list) {
    for (const Tile& tile : plan.maps.tiles) listItemPipelines(tile.items, mapTarget, list);
    for (const DrawPass* pass : plan.drawPasses()) listItemPipelines(pass->items, targetOf(*pass, context), list);
    if (plan.passes.empty()) return;
    const DrawTarget target = sceneTarget(plan, context);
    for (const auto items : {plan.opaque(), skyOf(plan)}) listItemPipelines(items, opaqueTarget(plan, target), list);
    for (size_t index = plan.opaqueCount; index < plan.items.size(); ++index) {
        if (!isLayered(plan.layerGroups, index)) listItemPipelines({&plan.items[index], 1}, target, list);
    }
    for (const LayerGroup& group : plan.layerGroups) listLayerPipelines(plan.itemsOf(group), target, list);
    if (plan.grabsDepth()) list.add(depthCopyPipeline(target.formats.samples));
    if (plan.sumsPasses()) listAccumulationPipelines(plan, resolvesFirst(plan) ? 1 : target.formats.samples, list);
}

void HardwareRasterizer::drawMaps() {
    gpu::Commands& commands = view_.commands;
    for (const Tile& tile : view_.plan.maps.tiles) {
        const Region area{tile.origin.x + tile.window.x, tile.origin.y + tile.window.y, tile.window.width,
                          tile.window.height};
        if (area.width == 0 || area.height == 0) continue;
        commands.beginDrawing({.depth = &view_.atlas, .depthLayer = tile.page, .area = area, .clearDepth = true});
        commands.setViewport(tile.origin.x, tile.origin.y, {tile.resolution, tile.resolution});
        drawItems(view_, tile.items, mapTarget, passBlockOfMap(tile.clipFromWorld, tile.resolution, tile.origin));
        commands.endDrawing();
    }
    commands.use(view_.atlas, gpu::Use::Sampled);
    commands.mark("shadows");
}

void HardwareRasterizer::drawPass(const DrawPass& pass) {
    gpu::Commands& commands = view_.commands;
    commands.beginDrawing({.color = pass.color ? &view_.scratchImage(*pass.color) : nullptr,
                           .depth = pass.depth ? &view_.scratchImage(*pass.depth) : nullptr,
                           .clearColor = VkClearColorValue{},
                           .clearDepth = true});
    if (pass.bottomRowFirst) commands.setUnflippedViewport(pass.size());
    drawItems(view_, pass.items, targetOf(pass, view_.context), {.clipFromWorld = pass.clipFromWorld});
    commands.endDrawing();
}

void HardwareRasterizer::drawOpaque(const SamplePass& pass) {
    const ViewPlan& plan = view_.plan;
    target_ = sceneTarget(plan, view_.context);
    block_ = passBlockOf(plan.camera.clipFromWorld, pass, plan.size);
    const auto image = [&](const char* name, VkFormat format, VkImageUsageFlags usage, int samples) {
        return &view_.scratchImage({name, plan.size.width, plan.size.height, format, usage, samples});
    };
    constexpr VkImageUsageFlags colorUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    const bool pauses = !plan.grabs.empty();
    const bool hasLayers = !plan.layerGroups.empty();
    const VkImageUsageFlags depthUsage =
        VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | (hasLayers || plan.grabsDepth() ? VK_IMAGE_USAGE_SAMPLED_BIT : 0);
    const bool resolves = resolvesFirst(plan) || (pauses && pass.samples > 1);
    targets_ = {.color = image("the colour target", plan.colorFormat, colorUsage, pass.samples),
                .resolve = resolves ? image("the colour target", plan.colorFormat, colorUsage, 1) : nullptr,
                .depth = image("the depth target", target_.formats.depth, depthUsage, pass.samples),
                .keepSamples = pauses || hasLayers,
                .operations = operationsOf(plan.items) + operationsOf(skyOf(plan))};

    const DrawTarget opaque = opaqueTarget(plan, target_);
    const bool encodes = opaque.formats != target_.formats;
    gpu::Targets first =
        encodes ? gpu::Targets{.color = targets_.color, .depth = targets_.depth, .rawColor = true} : targets_;
    const auto stored = [&](float value) { return encodes ? srgbFromLinear(value) : value; };
    const glm::vec4& clear = plan.clearColor;
    first.clearColor = VkClearColorValue{{stored(clear.r), stored(clear.g), stored(clear.b), clear.a}};
    first.clearDepth = true;
    view_.commands.beginDrawing(first);
    // A vertex function may put its mesh on the far plane itself, where the sky would pass the depth test too.
    std::array lists{plan.opaque(), skyOf(plan)};
    if (!std::ranges::all_of(plan.opaque(), &DrawBatch::staysInBounds, &DrawItem::batch)) std::swap(lists[0], lists[1]);
    for (const auto items : lists) drawItems(view_, items, opaque, block_);
    if (!encodes) return;
    view_.commands.endDrawing();
    view_.commands.beginDrawing(targets_);
}

void HardwareRasterizer::drawBlended(std::span<const DrawItem> items) {
    if (!items.empty() && !view_.commands.isDrawing()) view_.commands.beginDrawing(targets_);
    drawItems(view_, items, target_, block_);
}

void HardwareRasterizer::drawLayers(const LayerGroup& group) {
    pause();
    drawLayerGroup(view_, group, targets_, target_, block_);
    view_.commands.beginDrawing(targets_);  // Its end resolves them.
}

void HardwareRasterizer::pause() {
    if (view_.commands.isDrawing()) view_.commands.endDrawing();
    view_.commands.mark("colour");
}

gpu::DeviceImage& HardwareRasterizer::resolve() {
    pause();
    return targets_.resolve != nullptr ? *targets_.resolve : *targets_.color;
}

void HardwareRasterizer::copyDepth(gpu::DeviceImage& picture) {
    pause();
    gpu::Commands& commands = view_.commands;
    commands.overwrite(picture, gpu::Use::Storage);
    commands.use(*targets_.depth, gpu::Use::Sampled);
    commands.bind(view_.context.pipelines.get(depthCopyPipeline(target_.formats.samples)));
    commands.push(
        gpu::Descriptors().sampled(0, view_.context.fetched(targets_.depth->view())).storageImage(1, picture.view()));
    commands.dispatch(view_.plan.size, {IMAGE_GROUP, IMAGE_GROUP});
    commands.use(picture, gpu::Use::Sampled);
}

void HardwareRasterizer::accumulate(gpu::DeviceImage& sum, const shader::AccumulateBlock& share) {
    pause();
    accumulateSamples(view_, resolvesFirst(view_.plan) ? *targets_.resolve : *targets_.color, sum, share);
}

}  // namespace wavereel
