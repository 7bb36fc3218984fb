#include "render/hardware_rasterizer.hpp"

#include "render/accumulation.hpp"
#include "render/shaderlab/effects.hpp"
#include "render/shaderlab/shader_view.hpp"
#include "render/shaderlab/texture_cameras.hpp"
#include "render/shaderlab/textures.hpp"

namespace wavereel {
namespace {

constexpr uint32_t copyRowBytes = sizeof(glm::vec4);

VkCullModeFlags cullModeOf(Cull cull) {
    if (cull == Cull::None) return VK_CULL_MODE_NONE;
    return cull == Cull::Back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_FRONT_BIT;
}

}  // namespace

HardwareRasterizer::HardwareRasterizer(RenderContext& context)
    : context_(context),
      layout_(context.pipelines.layout({viewBindings(), materialBindings()})),
      isSoftware_(context.device.info().kind == DeviceKind::Cpu) {}

BoundView HardwareRasterizer::drawMaps(gpu::Commands& commands, const ViewPlan& plan) {
    return prepareView(commands, plan, drawTextureCameras(*this, context_, commands, *plan.state), false);
}

BoundView HardwareRasterizer::prepareView(gpu::Commands& commands, const ViewPlan& plan, const CameraPictures& cameras,
                                          bool depthOnly) {
    gpu::DeviceImage& atlas = context_.scratch.image(
        commands, atlasSpec(plan, VK_FORMAT_D32_SFLOAT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT));
    BoundView view(context_, commands, plan, atlas);
    if (ShaderView::isNeeded(*plan.state))
        view.shaders = std::make_shared<ShaderView>(context_, commands, view, cameras, depthOnly);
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
    if (view.shaders) drawDepthTextures(commands, view);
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
    const bool grabs = view.shaders && view.shaders->grabs();
    const VkFormat depthFormat =
        view.shaders && view.shaders->usesStencil() ? VK_FORMAT_D32_SFLOAT_S8_UINT : VK_FORMAT_D32_SFLOAT;
    const glm::vec4& clear = plan.clearColor;
    gpu::Targets targets{
        .color = target("the colour target", view.colorFormat, colorUsage, pass.samples),
        .resolve = resolves || (grabs && pass.samples > 1)
                       ? target("the colour target", view.colorFormat, colorUsage, 1)
                       : nullptr,
        .depth = target("the depth target", depthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, pass.samples),
        .clearColor = VkClearColorValue{{clear.r, clear.g, clear.b, clear.a}},
        .clearDepth = true,
        .keepSamples = grabs};

    std::span<const uint32_t> batches = plan.visible;
    const bool startsEncoded =
        isSoftware_ && pass.samples > 1 && view.colorFormat == VK_FORMAT_R8G8B8A8_SRGB && !view.shaders;
    if (startsEncoded) {
        batches = drawEncoded(commands, view, pass, targets);
        targets.clearColor.reset();
        targets.clearDepth = false;
    }
    const gpu::TargetFormats formats = commands.beginDrawing(targets);
    if (view.shaders) view.shaders->beginView(pass, targets, formats);
    if (plan.showsSky() && !startsEncoded) drawSky(commands, view, formats, 0);
    drawObjects(commands, view, batches, pass, formats);
    commands.endDrawing();
    commands.mark("colour");

    gpu::DeviceImage& picture = resolves ? *targets.resolve : *targets.color;
    gpu::DeviceImage& sum = needsSum(plan, order) ? accumulate(context_, commands, plan, picture, order) : picture;
    return view.shaders && order.index + 1 == order.count ? applyEffects(context_, commands, view, sum) : sum;
}

std::span<const uint32_t> HardwareRasterizer::drawEncoded(gpu::Commands& commands, const BoundView& view,
                                                          const SamplePass& pass, const gpu::Targets& targets) {
    const ViewPlan& plan = view.plan;
    const glm::vec4& clear = plan.clearColor;
    const gpu::TargetFormats formats = commands.beginDrawing(
        {.color = targets.color,
         .depth = targets.depth,
         .clearColor =
             VkClearColorValue{{srgbFromLinear(clear.r), srgbFromLinear(clear.g), srgbFromLinear(clear.b), clear.a}},
         .clearDepth = true,
         .rawColor = true});
    if (plan.showsSky()) drawSky(commands, view, formats, FLAG_ENCODES);
    std::span<const uint32_t> batches = plan.visible;
    for (; !batches.empty(); batches = batches.subspan(1)) {
        const DrawBatch& batch = plan.draws.batches[batches.front()];
        DrawState state = colorDrawState(plan, batch, pass);
        if (state.blends()) break;
        state.variant[CONSTANT_FLAGS] |= FLAG_ENCODES;
        drawBuiltInColor(commands, view, batch, state, pass, formats);
    }
    commands.endDrawing();
    return batches;
}

gpu::DeviceImage& HardwareRasterizer::drawOpaque(gpu::Commands& commands, const BoundView& view, Opaque what,
                                                 gpu::DeviceImage* normals) {
    const ViewPlan& plan = view.plan;
    gpu::DeviceImage& depth =
        context_.scratch.image(commands, {"the opaque depth", plan.size.width, plan.size.height, VK_FORMAT_D32_SFLOAT,
                                          VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
    const gpu::Targets targets{
        .color = normals, .depth = &depth, .clearColor = VkClearColorValue{}, .clearDepth = true};
    const gpu::TargetFormats formats = commands.beginDrawing(targets);
    if (view.shaders) view.shaders->beginView({}, targets, formats);
    for (const uint32_t index : plan.visible) {
        const DrawBatch& batch = plan.draws.batches[index];
        if (!writesDepth(*batch.material)) continue;
        if (!batch.isBuiltIn()) {
            if (what == Opaque::Casters) view.shaders->drawCaster(index);
            if (what == Opaque::Solids) view.shaders->drawSolid(index);
            if (what == Opaque::Normals) view.shaders->drawInspected(index, INSPECT_NORMALS);
        } else if (what == Opaque::Normals) {
            DrawState state = colorDrawState(plan, batch, {});
            state.variant[CONSTANT_INSPECT] = INSPECT_NORMALS;
            drawBuiltInColor(commands, view, batch, state, {}, formats);
        } else {
            drawBuiltInDepth(commands, view, batch, batch.material->cull, plan.camera.clipFromWorld, formats);
        }
    }
    commands.endDrawing();
    return depth;
}

void HardwareRasterizer::drawDepthTextures(gpu::Commands& commands, const BoundView& view) {
    const Size size = view.plan.size;
    ProgramRunner& runner = view.shaders->runner();
    if (view.shaders->samples("_CameraDepthTexture")) {
        gpu::DeviceImage& depth = drawOpaque(commands, view, Opaque::Casters);
        const gpu::ImageSpec texture = pictureSpec("the depth texture", size, VK_FORMAT_R32_SFLOAT);
        runner.share("_CameraDepthTexture", copyPicture(context_, commands, depth, texture, RowOrderChange::TurnOver),
                     Filter::Nearest);
        commands.mark("depth textures");
    }
    if (view.shaders->samples("_CameraDepthNormalsTexture")) {
        gpu::DeviceImage& normals =
            context_.scratch.image(commands, pictureSpec("the normals", size, VK_FORMAT_R16G16B16A16_SFLOAT));
        gpu::DeviceImage& depth = drawOpaque(commands, view, Opaque::Normals, &normals);
        runner.share("_CameraDepthNormalsTexture", packDepthNormals(context_, commands, view.plan, depth, normals),
                     Filter::Nearest);
        commands.mark("depth textures");
    }
}

void HardwareRasterizer::drawTile(gpu::Commands& commands, const BoundView& view, const Tile& tile,
                                  const gpu::TargetFormats& formats) {
    commands.setViewport(tile.origin.x, tile.origin.y, {tile.resolution, tile.resolution});
    for (const uint32_t index : tile.batches) {
        const DrawBatch& batch = view.plan.draws.batches[index];
        if (batch.isBuiltIn()) {
            drawBuiltInDepth(commands, view, batch, Cull::None, tile.clipFromWorld, formats);
        } else {
            view.shaders->drawIntoMap(index, tile, formats);
        }
    }
}

void HardwareRasterizer::drawBuiltInDepth(gpu::Commands& commands, const BoundView& view, const DrawBatch& batch,
                                          Cull cull, const glm::mat4& clipFromWorld,
                                          const gpu::TargetFormats& formats) {
    DrawState state = depthDrawState(batch);
    state.cull = cull;
    gpu::GraphicsSpec spec = specOf(view, batch, state, formats);
    const bool hasHoles = state.blend() == BLEND_CUTOUT;
    spec.vertex = context_.shader(hasHoles ? "mesh.vert" : "depth.vert");
    if (hasHoles) spec.fragment = context_.shader("depth.frag");
    drawBatch(commands, view, batch, spec, {.clipFromWorld = clipFromWorld});
}

void HardwareRasterizer::drawSky(gpu::Commands& commands, const BoundView& view, const gpu::TargetFormats& formats,
                                 uint32_t moreFlags) {
    std::vector<uint32_t> constants(CONSTANT_COUNT);
    for (const int id : {CONSTANT_SKY, CONSTANT_FLAGS}) constants[id] = view.plan.variant[id];
    constants[CONSTANT_FLAGS] |= moreFlags;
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

void HardwareRasterizer::drawObjects(gpu::Commands& commands, const BoundView& view, std::span<const uint32_t> batches,
                                     const SamplePass& pass, const gpu::TargetFormats& formats) {
    const ViewPlan& plan = view.plan;
    for (const uint32_t index : batches) {
        const DrawBatch& batch = plan.draws.batches[index];
        if (batch.isBuiltIn()) {
            drawBuiltInColor(commands, view, batch, colorDrawState(plan, batch, pass), pass, formats);
        } else if (plan.mode == ViewMode::Color) {
            view.shaders->drawColor(index);
        } else {
            view.shaders->drawInspected(index, plan.variant[CONSTANT_INSPECT]);
        }
        if (view.shaders) view.shaders->drawProjectors(index);
    }
}

void HardwareRasterizer::drawBuiltInColor(gpu::Commands& commands, const BoundView& view, const DrawBatch& batch,
                                          const DrawState& state, const SamplePass& pass,
                                          const gpu::TargetFormats& formats) {
    const ViewPlan& plan = view.plan;
    shader::PassBlock block{.clipFromWorld = jittered(plan.camera.clipFromWorld, pass, plan.size),
                            .shadingShift = pass.shadingShift};
    gpu::GraphicsSpec spec = specOf(view, batch, state, formats);
    spec.vertex = context_.shader("mesh.vert");
    spec.fragment = context_.shader("mesh.frag");
    if (isSoftware_) spec.constants[CONSTANT_FLAGS] |= FLAG_CARRIED;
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
