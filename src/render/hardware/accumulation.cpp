#include "render/hardware/accumulation.hpp"

#include "render/plan/programs.hpp"

namespace wavereel {

gpu::PipelineSpec accumulationPipeline(const ViewPlan& plan, int samples) {
    const auto programOf = [](std::string_view name) {
        return gpu::Program({builtInStage(name)}, {{textureAt(0), {1, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}}});
    };
    static const gpu::Program single = programOf("accumulate.comp");
    static const gpu::Program multisampled = programOf("accumulate_samples.comp");
    return {samples > 1 ? &multisampled : &single, {plan.transparent}};
}

void accumulateSamples(const BoundView& view, gpu::DeviceImage& picture, gpu::DeviceImage& sum,
                       const shader::AccumulateBlock& share) {
    gpu::Commands& commands = view.commands;
    commands.use(sum, gpu::Use::Storage);
    commands.use(picture, gpu::Use::Sampled);
    commands.bind(view.context.pipelines.get(accumulationPipeline(view.plan, picture.spec().samples)));
    commands.push(gpu::Descriptors().sampled(0, view.context.fetched(picture.view())).storageImage(1, sum.view()));
    commands.pushConstants(share);
    commands.dispatch(view.plan.size, {IMAGE_GROUP, IMAGE_GROUP});
    commands.mark("accumulate");
}

}  // namespace wavereel
