#include "render/hardware_rasterizer.hpp"

#include "render/accumulation.hpp"

namespace wavereel {
namespace {

constexpr uint32_t copyRowBytes = sizeof(glm::vec4);

VkCullModeFlags cullModeOf(Cull cull) {
    if (cull == Cull::None) return VK_CULL_MODE_NONE;
    return cull == Cull::Back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_FRONT_BIT;
}

}  // namespace

HardwareRasterizer::HardwareRasterizer(RenderContext& context)
    : context_(context), layout_(context.pipelines.layout({viewBindings(), materialBindings()})) {}

BoundView HardwareRasterizer::drawMaps(gpu::Commands& commands, const ViewPlan& plan) {
    gpu::DeviceImage& atlas = context_.scratch.image(
        commands, {.name = "the shadow maps",
                   .width = plan.maps.pageSide,
                   .height = plan.maps.pageSide,
                   .format = VK_FORMAT_D32_SFLOAT,
                   .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                   .layers = plan.maps.pageCount,
                   .shape = gpu::ImageShape::Array});
    BoundView view(context_, commands, plan, atlas);
    for (int page = 0; page < plan.maps.pageCount && !plan.maps.tiles.empty(); ++page) {
        const gpu::TargetFormats formats =
            commands.beginDrawing({.depth = &atlas, .depthLayer = page, .clearDepth = true});
        for (const Tile& tile : plan.maps.tiles) {
            if (tile.page == page) drawTile(commands, view, tile, formats);
        }
        commands.endDrawing();
    }
    commands.use(atlas, gpu::Use::Sampled);
    commands.mark("shadows");
    return view;
}

gpu::DeviceImage& HardwareRasterizer::drawColor(gpu::Commands& commands, const BoundView& view, const SamplePass& pass,
                                                PassOrder order) {
    const ViewPlan& plan = view.plan;
    const auto target = [&](const char* name, VkFormat format, VkImageUsageFlags usage, int samples) {
        return &context_.scratch.image(commands, {name, plan.size.width, plan.size.height, format, usage, samples});
    };
    constexpr VkImageUsageFlags colorUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    // Tone mapping reads the samples one by one.
    const bool resolves = pass.samples > 1 && plan.toneMapping == ToneMapping::None;
    const glm::vec4& clear = plan.clearColor;
    const gpu::Targets targets{
        .color = target("the colour target", colorFormatOf(plan), colorUsage, pass.samples),
        .resolve = resolves ? target("the colour target", colorFormatOf(plan), colorUsage, 1) : nullptr,
        .depth =
            target("the depth target", VK_FORMAT_D32_SFLOAT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, pass.samples),
        .clearColor = VkClearColorValue{{clear.r, clear.g, clear.b, clear.a}},
        .clearDepth = true,
        .keepSamples = false};

    const gpu::TargetFormats formats = commands.beginDrawing(targets);
    if (plan.showsSky()) drawSky(commands, view, formats);
    drawObjects(commands, view, pass, formats);
    commands.endDrawing();
    commands.mark("colour");

    gpu::DeviceImage& picture = resolves ? *targets.resolve : *targets.color;
    return needsSum(plan, order) ? accumulate(context_, commands, plan, picture, order) : picture;
}

void HardwareRasterizer::drawTile(gpu::Commands& commands, const BoundView& view, const Tile& tile,
                                  const gpu::TargetFormats& formats) {
    commands.setViewport(tile.origin.x, tile.origin.y, {tile.resolution, tile.resolution});
    for (const uint32_t index : tile.batches) {
        const DrawBatch& batch = view.plan.draws.batches[index];
        const DrawState state = depthDrawState(batch);
        gpu::GraphicsSpec spec = specOf(view, batch, state, formats);
        const bool hasHoles = state.blend() == BLEND_CUTOUT;
        spec.vertex = context_.shader(hasHoles ? "mesh.vert" : "depth.vert");
        if (hasHoles) spec.fragment = context_.shader("depth.frag");
        drawBatch(commands, view, batch, spec, {.clipFromWorld = tile.clipFromWorld});
    }
}

void HardwareRasterizer::drawSky(gpu::Commands& commands, const BoundView& view, const gpu::TargetFormats& formats) {
    std::vector<uint32_t> constants(CONSTANT_COUNT);
    for (const int id : {CONSTANT_SKY, CONSTANT_FLAGS}) constants[id] = view.plan.variant[id];
    commands.bindGraphics(context_.pipelines.graphics({.layout = layout_.handle,
                                                       .vertex = context_.shader("screen.vert"),
                                                       .fragment = context_.shader("sky.frag"),
                                                       .constants = constants,
                                                       .targets = formats,
                                                       .depthTest = VK_COMPARE_OP_ALWAYS,
                                                       .depthWrite = false}),
                          layout_);
    commands.bindSet(0, view.viewSet);
    vkCmdDraw(commands.handle(), 3, 1, 0, 0);
}

void HardwareRasterizer::drawObjects(gpu::Commands& commands, const BoundView& view, const SamplePass& pass,
                                     const gpu::TargetFormats& formats) {
    const ViewPlan& plan = view.plan;
    for (const uint32_t index : plan.visible) {
        const DrawBatch& batch = plan.draws.batches[index];
        shader::PassBlock block{.clipFromWorld = jittered(plan.camera.clipFromWorld, pass, plan.size),
                                .shadingShift = pass.shadingShift};
        gpu::GraphicsSpec spec = specOf(view, batch, colorDrawState(plan, batch, pass), formats);
        spec.vertex = context_.shader("mesh.vert");
        spec.fragment = context_.shader("mesh.frag");
        if (plan.mode == ViewMode::Wireframe) {
            // The faces are pushed back, so that they hide far edges and not their own.
            spec.depthBiasSlope = -1.5f;
            spec.depthBiasUnits = -8;
            drawBatch(commands, view, batch, spec, block);
            spec.depthBiasSlope = spec.depthBiasUnits = 0;
            spec.wireframe = true;
            block.wireColor = {0.75f, 0.88f, 1, 1};
        }
        drawBatch(commands, view, batch, spec, block);
    }
}

gpu::GraphicsSpec HardwareRasterizer::specOf(const BoundView& view, const DrawBatch& batch, const DrawState& state,
                                             const gpu::TargetFormats& formats) const {
    const DeviceMesh& mesh = view.meshOf(batch);
    gpu::GraphicsSpec spec{.layout = layout_.handle,
                           .constants = {state.variant.begin(), state.variant.end()},
                           .inputs = {mesh.inputs.begin(), mesh.inputs.end()},
                           .targets = formats,
                           .cull = cullModeOf(state.cull),
                           .mirrored = batch.mirrored,
                           .depthWrite = state.writesDepth,
                           .blend = blendStateOf(state.blend())};
    for (uint32_t row = 0; row < 3; ++row) {
        spec.inputs.push_back({ATTRIBUTE_COPY + row, VK_FORMAT_R32G32B32A32_SFLOAT, 3 * copyRowBytes, true});
    }
    return spec;
}

void HardwareRasterizer::drawBatch(gpu::Commands& commands, const BoundView& view, const DrawBatch& batch,
                                   const gpu::GraphicsSpec& spec, const shader::PassBlock& block) {
    const DeviceMesh& mesh = view.meshOf(batch);
    std::vector<gpu::Slice> streams(mesh.streams.begin(), mesh.streams.end());
    for (uint32_t row = 0; row < 3; ++row) streams.push_back(view.copies.part(row * copyRowBytes, copyRowBytes));

    commands.bindGraphics(context_.pipelines.graphics(spec), layout_);
    commands.bindSet(0, view.viewSet);
    commands.push(view.materialOf(batch));
    commands.pushConstants(block);
    commands.bindVertices(streams);
    vkCmdBindIndexBuffer(commands.handle(), mesh.indices.buffer, mesh.indices.offset, VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(commands.handle(), 3 * mesh.triangleCount, batch.copyCount, 0, 0, batch.firstCopy);
}

}  // namespace wavereel
