#include "render/resources/bound_view.hpp"

#include <cstring>

#include "gpu/image_needs.hpp"
#include "render/plan/programs.hpp"

namespace wavereel {
namespace {

static_assert(sizeof(shader::ViewBlock) <= gpu::leastUniformBytes);

gpu::ImageSpec atlasSpec(const ViewPlan& plan) {
    return {.name = "the shadow maps",
            .width = plan.maps.pageSide,
            .height = plan.maps.pageSide,
            .format = VK_FORMAT_D32_SFLOAT,
            .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
            .layers = plan.maps.pageCount,
            .shape = gpu::ImageShape::Array};
}

/// Where the device may add the sky's harmonics.
gpu::Slice uploadBlock(gpu::Commands& commands, const ViewPlan& plan) {
    const gpu::Slice block =
        plan.harmonicsScale ? commands.output(sizeof(plan.block)) : commands.scratch(sizeof(plan.block));
    std::memcpy(block.mapped, &plan.block, sizeof(plan.block));
    return block;
}

}  // namespace

BoundView::BoundView(RenderContext& renderContext, gpu::Commands& frameCommands, LoopAlarms& alarms,
                     const ViewPlan& viewPlan)
    : context(renderContext),
      commands(frameCommands),
      plan(viewPlan),
      atlas(scratchImage(atlasSpec(plan))),
      copies(commands.stream(std::as_bytes(std::span(plan.draws.copies)))),
      block(uploadBlock(commands, plan)),
      alarms_(alarms),
      viewSet_(bindViewSet(block, plan.skyLight ? &plan.skyLight->panoramas : nullptr)) {
    for (const Tile& tile : plan.maps.tiles) bind(tile.items);
    bind(plan.items);
    if (plan.sky) bind({&*plan.sky, 1});
}

gpu::ImageSpec drawnForm(const ViewPlan& plan, gpu::ImageSpec spec) {
    if (plan.inCompute && spec.format == VK_FORMAT_D32_SFLOAT) {
        spec.format = VK_FORMAT_R32_SFLOAT;
        spec.usage = VK_IMAGE_USAGE_SAMPLED_BIT;
    }
    if (plan.inCompute) spec.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    return spec;
}

gpu::DeviceImage& BoundView::scratchImage(gpu::ImageSpec spec) const {
    return context.scratch.image(commands, drawnForm(plan, std::move(spec)));
}

VkDescriptorSet BoundView::bindViewSet(const gpu::Slice& uniforms, const Panoramas* drawnSky) const {
    const SceneState& state = *plan.state;
    const auto white = [&](gpu::ImageShape shape) {
        return context.fetched(context.assets.texture(commands, SolidTexture{.shape = shape}).view());
    };
    gpu::Descriptors descriptors;
    descriptors.uniform(VIEW_BLOCK_BINDING, uniforms).sampled(MAPS_BINDING, context.fetched(atlas.view()));

    for (uint32_t index = 0; index < MAX_PROJECTORS; ++index) {
        gpu::SampledImage cookie = white(gpu::ImageShape::Flat);
        if (index < state.projectors.size() && state.projectors[index].cookie == CookieType::Image) {
            const MipOptions options{.srgb = plan.space == ColorSpace::Linear, .premultiply = true};
            const StoredTexture image = StoredTexture::of(state.projectors[index].cookieImage, options);
            cookie = {context.assets.texture(commands, image).view(), context.pipelines.sampler({})};
        }
        descriptors.sampled(COOKIES_BINDING, cookie);
    }

    gpu::SampledImage lightCookies = white(gpu::ImageShape::Array);
    if (state.lightCookies) {
        const StoredTexture layers{state.lightCookies,
                                   *state.lightCookies,
                                   gpu::ImageShape::Array,
                                   {.srgb = state.colorSpace == ColorSpace::Linear}};
        lightCookies = {context.assets.texture(commands, layers).view(), context.pipelines.sampler({.mipmaps = false})};
    }
    descriptors.sampled(LIGHT_COOKIES_BINDING, lightCookies);

    const auto bindSky = [&](gpu::DeviceImage& sharp, gpu::DeviceImage& blurred) {
        VkSampler around = context.pipelines.sampler({.wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT});
        descriptors.sampled(SKY_BINDING, {sharp.view(), around}).sampled(BLURRED_SKY_BINDING, {blurred.view(), around});
    };
    if (drawnSky != nullptr) {
        bindSky(scratchImage(drawnSky->sharp), scratchImage(drawnSky->blurred));
    } else if (state.background.type == BackgroundType::Environment) {
        DeviceSky& sky = context.assets.sky(commands, state.background.environment, plan.space);
        bindSky(sky.sharp, sky.blurred);
    } else {
        descriptors.sampled(SKY_BINDING, white(gpu::ImageShape::Flat))
            .sampled(BLURRED_SKY_BINDING, white(gpu::ImageShape::Array));
    }
    return commands.descriptorSet(context.pipelines.setLayout(viewBindings()), descriptors);
}

void BoundView::bind(std::span<const DrawItem> items, gpu::DeviceImage* picture) {
    for (const DrawItem& item : items) {
        if (!descriptors_.contains(item.resources))
            descriptors_[item.resources] = bindResources(*item.resources, picture);
        if (item.batch != nullptr) bindMesh(*item.batch);
    }
}

void BoundView::bindMesh(const DrawBatch& batch) {
    if (batch.object->particles || meshes_.contains(meshKey(batch))) return;
    context.device.require(gpu::shortfall("maxDrawIndexedIndexValue", batch.object->mesh->positions.size(),
                                          context.device.limits().maxDrawIndexedIndexValue),
                           batch.object->name);
    meshes_[meshKey(batch)] = context.assets.mesh(commands, batch);
}

gpu::Descriptors BoundView::bindResources(const Resources& resources, gpu::DeviceImage* picture) {
    gpu::Descriptors descriptors;
    for (const auto& [binding, bytes, isStorage] : resources.buffers) {
        gpu::Slice& slice = buffers_[bytes.get()];
        if (slice.buffer == nullptr) slice = commands.stream(*bytes);
        if (isStorage) {
            descriptors.storage(binding, slice.part(0, bytes->size()));  // A shader may ask for its length.
        } else {
            descriptors.uniform(binding, slice);
        }
    }
    for (const auto& [binding, source, sampler] : resources.textures) {
        gpu::DeviceImage& image = imageOf(source, picture);
        if (sampler.linear) {
            context.device.require(gpu::lacksFor(context.device.physical(), image.spec().format,
                                                 VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT),
                                   image.spec().name);
        }
        descriptors.sampled(binding, {image.view(), context.pipelines.sampler(sampler)});
    }
    if (const auto& alarm = resources.loopAlarm)
        descriptors.storage(alarm->binding, alarms_.add(commands, *alarm, plan.inCompute));
    return descriptors;
}

gpu::DeviceImage& BoundView::imageOf(const TextureSource& source, gpu::DeviceImage* picture) {
    if (const auto* solid = std::get_if<SolidTexture>(&source)) return context.assets.texture(commands, *solid);
    if (const auto* stored = std::get_if<StoredTexture>(&source)) return context.assets.texture(commands, *stored);
    if (const auto* drawn = std::get_if<gpu::ImageSpec>(&source)) return scratchImage(*drawn);
    return *picture;
}

void BoundView::use(const gpu::PipelineSpec& spec, const gpu::DynamicState& state) const {
    commands.bind(context.pipelines.get(spec), state);
    commands.bindSet(viewSet_);
}

void BoundView::useWithSky(const gpu::PipelineSpec& spec, const Panoramas& sky) const {
    const shader::ViewBlock plain{
        .skyColors = {glm::vec4(1)}, .skyTurn = {1, 0}, .skyTexelsAround = static_cast<float>(sky.sharp.width)};
    VkDescriptorSet set = bindViewSet(commands.stream(std::as_bytes(std::span(&plain, 1))), &sky);
    commands.bind(context.pipelines.get(spec));
    commands.bindSet(set);
}

}  // namespace wavereel
