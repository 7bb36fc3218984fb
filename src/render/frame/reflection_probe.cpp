#include "render/frame/reflection_probe.hpp"

#include <algorithm>

#include "render/plan/programs.hpp"
#include "shaders/post/output.h"

namespace wavereel {
namespace {

gpu::PipelineSpec probePipeline(const ViewPlan& plan) {
    static const gpu::Program program({builtInStage("probe.comp")},
                                      {viewBindings(), {{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}}});
    gpu::PipelineSpec spec{&program};
    spec.constants[CONSTANT_SKY] = plan.constants[CONSTANT_SKY];
    return spec;
}

void blurSkyInto(const BoundView& view, gpu::DeviceImage& probe) {
    gpu::Commands& commands = view.commands;
    const int levels = probe.spec().levels;
    view.use(probePipeline(view.plan));
    std::vector<gpu::Slice> texels;
    for (int level = 0; level < levels; ++level) {
        // The inverse of how Unity_GlossyEnvironment chooses a level.
        const float share = static_cast<float>(level) / static_cast<float>(levels - 1);
        const float roughness = (1.7f - std::sqrt(2.89f - 2.8f * share)) / 1.4f;
        const struct {
            int side;
            float roughness;
        } block{probe.spec().width >> level, std::clamp(roughness, 0.0f, 1.0f)};
        texels.push_back(commands.output(sizeof(uint64_t) * 6 * block.side * block.side));
        commands.push(gpu::Descriptors().storage(0, texels.back()));
        commands.pushConstants(block);
        commands.dispatch({block.side, 6 * block.side}, {IMAGE_GROUP, IMAGE_GROUP});
    }
    commands.barrier();
    commands.overwrite(probe, gpu::Use::CopyTarget);
    for (int level = 0; level < levels; ++level) commands.upload(texels[level], probe, level);
}

}  // namespace

void listReflectionProbePipelines(const ViewPlan& plan, gpu::PipelineList& list) {
    if (plan.constants[CONSTANT_SKY] != SKY_NONE) list.add(probePipeline(plan));
}

void drawReflectionProbe(const BoundView& view) {
    gpu::DeviceImage& probe = view.scratchImage(*view.plan.reflectionProbe);
    if (view.plan.constants[CONSTANT_SKY] != SKY_NONE) {
        blurSkyInto(view, probe);
    } else {
        view.commands.clear(probe, {{0, 0, 0, 1}});
    }
    view.commands.use(probe, gpu::Use::Sampled);
}

}  // namespace wavereel
