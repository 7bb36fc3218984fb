#include "render/bound_view.hpp"

#include <set>

#include "render/builtin_material.hpp"

namespace wavereel {
namespace {

gpu::Descriptors bindMaterial(RenderContext& context, gpu::Commands& commands, const MaterialState& material,
                              ColorSpace space, const gpu::SampledImage& unused) {
    gpu::Descriptors descriptors;
    descriptors.uniform(MATERIAL_BLOCK_BINDING, commands.stream(materialBlockOf(material, space)));
    for (const auto& [state, isColor, premultiplied] : textureSlotsOf(material)) {
        gpu::SampledImage image = unused;
        if (state != nullptr) {
            const MipOptions options{.srgb = isColor && space == ColorSpace::Linear, .premultiply = premultiplied};
            image = {context.assets.texture(commands, state->texture, options).view(),
                     context.pipelines.sampler(samplerFor(state->wrapU, state->wrapV, state->filter))};
        }
        descriptors.sampled(TEXTURES_BINDING, image);
    }
    return descriptors;
}

VkDescriptorSet bindViewSet(RenderContext& context, gpu::Commands& commands, const ViewPlan& plan,
                            gpu::DeviceImage& maps, const gpu::SampledImage& unused) {
    const SceneState& state = *plan.state;
    gpu::Descriptors descriptors;
    descriptors.uniform(VIEW_BLOCK_BINDING, commands.stream(plan.block))
        .sampled(MAPS_BINDING, context.fetched(maps.view()));

    for (uint32_t index = 0; index < MAX_PROJECTORS; ++index) {
        gpu::SampledImage cookie = unused;
        if (index < state.projectors.size() && state.projectors[index].cookie == CookieType::Image) {
            const MipOptions options{.srgb = plan.space == ColorSpace::Linear, .premultiply = true};
            cookie = {context.assets.texture(commands, state.projectors[index].cookieImage, options).view(),
                      context.pipelines.sampler({})};
        }
        descriptors.sampled(COOKIES_BINDING, cookie);
    }

    if (state.background.type == BackgroundType::Environment) {
        DeviceSky& sky = context.assets.sky(commands, state.background.environment, plan.space);
        VkSampler around = context.pipelines.sampler({.wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT});
        descriptors.sampled(SKY_BINDING, {sky.sharp.view(), around})
            .sampled(BLURRED_SKY_BINDING, {sky.blurred.view(), around});
    } else {
        descriptors.sampled(SKY_BINDING, unused)
            .sampled(BLURRED_SKY_BINDING,
                     context.fetched(context.assets.white(commands, gpu::ImageShape::Array).view()));
    }
    return commands.descriptorSet(context.pipelines.layout({viewBindings(), materialBindings()}).sets[0], descriptors);
}

bool needsTangents(const MaterialState& material) {
    return material.shader != nullptr ||
           (material.shading == Shading::Pbr && material.pbr.normalMap.texture != nullptr);
}

}  // namespace

std::vector<gpu::Binding> viewBindings() {
    constexpr VkDescriptorType sampled = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    return {{VIEW_BLOCK_BINDING},
            {MAPS_BINDING, sampled},
            {COOKIES_BINDING, sampled, MAX_PROJECTORS},
            {SKY_BINDING, sampled},
            {BLURRED_SKY_BINDING, sampled}};
}

std::vector<gpu::Binding> materialBindings() {
    return {{MATERIAL_BLOCK_BINDING}, {TEXTURES_BINDING, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, SLOT_COUNT}};
}

gpu::ImageSpec atlasSpec(const ViewPlan& plan, VkFormat format, VkImageUsageFlags drawnAs) {
    return {.name = "the shadow maps",
            .width = plan.maps.pageSide,
            .height = plan.maps.pageSide,
            .format = format,
            .usage = drawnAs | VK_IMAGE_USAGE_SAMPLED_BIT,
            .layers = plan.maps.pageCount,
            .shape = gpu::ImageShape::Array};
}

std::set<uint32_t> drawnBatches(const ViewPlan& plan) {
    std::set<uint32_t> drawn(plan.visible.begin(), plan.visible.end());
    for (const Tile& tile : plan.maps.tiles) drawn.insert(tile.batches.begin(), tile.batches.end());
    return drawn;
}

BoundView::BoundView(RenderContext& context, gpu::Commands& commands, const ViewPlan& viewPlan, gpu::DeviceImage& atlas)
    : plan(viewPlan), maps(atlas), colorFormat(colorFormatOf(viewPlan)) {
    const gpu::SampledImage unused = context.fetched(context.assets.white(commands).view());
    viewSet = bindViewSet(context, commands, plan, maps, unused);

    const std::span<const std::byte> matrices = std::as_bytes(std::span(plan.draws.copies));
    copies = commands.scratch(matrices.size());
    if (!matrices.empty()) std::memcpy(copies.mapped, matrices.data(), matrices.size());

    std::set<const Mesh*> withTangents;
    for (const DrawBatch& batch : plan.draws.batches) {
        if (needsTangents(*batch.material)) withTangents.insert(batch.object->mesh.get());
    }
    for (const uint32_t index : drawnBatches(plan)) {
        const DrawBatch& batch = plan.draws.batches[index];
        const Mesh* mesh = batch.object->mesh.get();
        if (!meshes_.contains(mesh))
            meshes_[mesh] = context.assets.mesh(commands, *batch.object, withTangents.contains(mesh));
        if (batch.isBuiltIn() && !materials_.contains(batch.material)) {
            materials_[batch.material] = bindMaterial(context, commands, *batch.material, plan.space, unused);
        }
    }
}

gpu::SamplerSpec samplerFor(Wrap wrapU, Wrap wrapV, Filter filter) {
    const auto address = [](Wrap wrap) {
        if (wrap == Wrap::Repeat) return VK_SAMPLER_ADDRESS_MODE_REPEAT;
        return wrap == Wrap::Clamp ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE : VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
    };
    const bool linear = filter == Filter::Linear;
    return {.linear = linear, .wrapU = address(wrapU), .wrapV = address(wrapV), .mipmaps = linear};
}

VkFormat colorFormatOf(const ViewPlan& plan) {
    if (plan.toneMapping != ToneMapping::None) return VK_FORMAT_R16G16B16A16_SFLOAT;
    // Dividing by a small alpha, and dithering, both need the bits below the eighth.
    if (plan.transparent || plan.state->dither) return VK_FORMAT_R16G16B16A16_UNORM;
    return plan.space == ColorSpace::Linear ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
}

}  // namespace wavereel
