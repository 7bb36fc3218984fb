#include "render/hardware/accumulation.hpp"

#include "render/plan/programs.hpp"

namespace wavereel {
namespace {

gpu::PipelineSpec accumulationPipeline(const ViewPlan& plan, int samples, bool sumsExcess) {
    const char* name = samples > 1 ? "accumulate_samples.comp" : "accumulate.comp";
    return {&pictureProgram(name, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE), {plan.transparent, sumsExcess, plan.keepsLight}};
}

}  // namespace

void listAccumulationPipelines(const ViewPlan& plan, int samples, gpu::PipelineList& list) {
    list.add(accumulationPipeline(plan, samples, false));
    if (plan.bloom) list.add(accumulationPipeline(plan, samples, true));
}

void accumulateSamples(const BoundView& view, gpu::DeviceImage& picture, gpu::DeviceImage& sum,
                       const shader::AccumulateBlock& share) {
    gpu::Commands& commands = view.commands;
    commands.use(sum, gpu::Use::Storage);
    commands.use(picture, gpu::Use::Sampled);
    commands.bind(view.context.pipelines.get(
        accumulationPipeline(view.plan, picture.spec().samples, share.toneMapping == TONE_EXCESS)));
    commands.push(gpu::Descriptors().sampled(0, view.context.fetched(picture.view())).storageImage(1, sum.view()));
    commands.pushConstants(share);
    commands.dispatch(view.plan.size, {IMAGE_GROUP, IMAGE_GROUP});
    commands.mark("accumulate");
}

}  // namespace wavereel
