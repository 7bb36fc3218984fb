#include "render/frame/reflection_probe.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "render/frame/sky_light.hpp"
#include "render/plan/programs.hpp"
#include "shaders/post/output.h"

namespace wavereel {
namespace {

gpu::PipelineSpec probePipeline(uint32_t skyKind) {
    static const gpu::Program program({builtInStage("probe.comp")},
                                      {viewBindings(), {{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}}});
    gpu::PipelineSpec spec{&program};
    spec.constants[CONSTANT_SKY] = skyKind;
    return spec;
}

/// With the pipeline bound.
void blurSkyInto(const BoundView& view, gpu::DeviceImage& probe) {
    gpu::Commands& commands = view.commands;
    const int levels = probe.spec().levels;
    std::vector<gpu::Slice> texels;
    commands.barrier();  // The last cube may still be reading these buffers.
    for (int level = 0; level < levels; ++level) {
        // The inverse of `probeLevelOf` in shaders/shading/formulas.h.
        const float share = static_cast<float>(level) / static_cast<float>(levels - 1);
        const float roughness = (1.7f - std::sqrt(2.89f - 2.8f * share)) / 1.4f;
        const struct {
            int side;
            float roughness;
        } block{probe.spec().width >> level, std::clamp(roughness, 0.0f, 1.0f)};
        texels.push_back(view.context.scratch.buffer(commands, fmt::format("a cube of side {}", block.side),
                                                     sizeof(uint64_t) * 6 * block.side * block.side));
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
    const uint32_t skyKind = plan.constants[CONSTANT_SKY];
    if (plan.skyCube && skyKind != SKY_NONE) list.add(probePipeline(skyKind));
    if (!plan.probes.empty()) list.add(probePipeline(SKY_PANORAMA));
}

void fillSkyCube(const BoundView& view) {
    const ViewPlan& plan = view.plan;
    gpu::DeviceImage& cube = view.scratchImage(*plan.skyCube);
    view.context.scratch.refresh(plan.skyCube->name, skyProvenanceWith(plan, plan.block.skyLevel), [&] {
        if (plan.constants[CONSTANT_SKY] == SKY_NONE) return view.commands.clear(cube, {{0, 0, 0, 1}});
        view.use(probePipeline(plan.constants[CONSTANT_SKY]));
        blurSkyInto(view, cube);
    });
    view.commands.use(cube, gpu::Use::Sampled);
}

void fillProbe(const BoundView& view, const ProbePlan& probe) {
    gpu::DeviceImage& cube = view.scratchImage(probe.cube);
    std::optional<gpu::Provenance> provenance;
    if (probe.given) {
        provenance.emplace().add(view.plan.inCompute, probe.given->mips.srgb);
        provenance->addConstant(probe.given->owner);
    }
    view.context.scratch.refresh(probe.cube.name, provenance, [&] {
        if (probe.given) {
            unwrapCube(view, *probe.given, probe.panoramas);
        } else {
            std::vector<gpu::ImageSpec> faces;
            for (const ViewPlan& face : probe.views) faces.push_back(*face.effects.back().color);
            unwrapFaces(view, faces, true, probe.panoramas);
        }
        view.useWithSky(probePipeline(SKY_PANORAMA), probe.panoramas);
        blurSkyInto(view, cube);
    });
    view.commands.use(cube, gpu::Use::Sampled);
}

}  // namespace wavereel
