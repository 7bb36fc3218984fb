#include "render/accumulation.hpp"

namespace wavereel {

static_assert(static_cast<uint32_t>(ToneMapping::Reinhard) == TONE_REINHARD);

gpu::DeviceImage& openSum(RenderContext& context, gpu::Commands& commands, const ViewPlan& plan, PassOrder order) {
    gpu::DeviceImage& sum =
        context.scratch.image(commands, {.name = "the sum of passes",
                                         .width = plan.size.width,
                                         .height = plan.size.height,
                                         .format = VK_FORMAT_R32G32B32A32_SFLOAT,
                                         .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
    if (order.index == 0) {
        commands.overwrite(sum, gpu::Use::Storage);
    } else {
        commands.use(sum, gpu::Use::Storage);
    }
    return sum;
}

shader::AccumulateBlock accumulateBlockOf(const ViewPlan& plan, PassOrder order) {
    return {.weight = 1.0f / static_cast<float>(order.count),
            .kept = order.index == 0 ? 0.0f : 1.0f,
            .exposure = plan.state->exposure,
            .toneMapping = static_cast<uint32_t>(plan.toneMapping)};
}

gpu::DeviceImage& accumulate(RenderContext& context, gpu::Commands& commands, const ViewPlan& plan,
                             gpu::DeviceImage& picture, PassOrder order) {
    gpu::DeviceImage& sum = openSum(context, commands, plan, order);
    commands.use(picture, gpu::Use::Sampled);
    const gpu::Layout& layout = context.pipelines.layout(
        {{{0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}, {1, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}}});
    context.bindKernel(commands, picture.spec().samples > 1 ? "accumulate_samples.comp" : "accumulate.comp", layout);
    commands.push(gpu::Descriptors().sampled(0, context.fetched(picture.view())).storageImage(1, sum.view()));
    commands.pushConstants(accumulateBlockOf(plan, order));
    commands.dispatch(plan.size, {IMAGE_GROUP, IMAGE_GROUP});
    commands.mark("accumulate");
    return sum;
}

}  // namespace wavereel
