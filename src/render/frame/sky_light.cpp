#include "render/frame/sky_light.hpp"

#include <fmt/format.h>

#include "render/plan/programs.hpp"
#include "render/resources/environment.hpp"
#include "shaders/post/output.h"

namespace wavereel {
namespace {

gpu::PipelineSpec skyLightPipeline(uint32_t step) {
    static const gpu::Program program({builtInStage("sky_light.comp")}, {{textureAt(0, 6),
                                                                          {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
                                                                          {2, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
                                                                          textureAt(3)}});
    return {&program, {step}};
}

gpu::PipelineSpec harmonicsPipeline(const ViewPlan& plan) {
    static const gpu::Program program({builtInStage("harmonics.comp")},
                                      {viewBindings(), {{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}}});
    gpu::PipelineSpec spec{&program};
    spec.constants[CONSTANT_SKY] = plan.constants[CONSTANT_SKY];
    spec.constants[CONSTANT_FLAGS] = plan.constants[CONSTANT_FLAGS] & FLAG_LINEAR;
    return spec;
}

/// What the first step reads. Null stands for what it does not.
struct Unwrapping {
    uint32_t step = SKY_LIGHT_UNWRAP;
    std::array<gpu::DeviceImage*, 6> faces{};
    gpu::DeviceImage* cube = nullptr;
    shader::SkyLightBlock block{};
};

gpu::Descriptors picturesOf(const BoundView& view, const Unwrapping& first) {
    const auto sampled = [&](gpu::DeviceImage* image, gpu::ImageShape shape) {
        if (image == nullptr) image = &view.context.assets.texture(view.commands, SolidTexture{.shape = shape});
        return gpu::SampledImage{image->view(),
                                 view.context.pipelines.sampler({.mipmaps = shape == gpu::ImageShape::Cube})};
    };
    gpu::Descriptors pictures;
    for (gpu::DeviceImage* face : first.faces) pictures.sampled(0, sampled(face, gpu::ImageShape::Flat));
    return pictures.sampled(3, sampled(first.cube, gpu::ImageShape::Cube));
}

void makePanoramas(const BoundView& view, const Unwrapping& first, const Panoramas& light) {
    gpu::Commands& commands = view.commands;
    const gpu::Descriptors pictures = picturesOf(view, first);
    const auto panoramas = [&](int width, int layers) {
        return view.context.scratch.buffer(commands, fmt::format("{} panoramas of width {}", layers, width),
                                           sizeof(uint64_t) * layers * width * width / 2);
    };
    const auto run = [&](uint32_t step, const gpu::Slice& source, const gpu::Slice& target,
                         const shader::SkyLightBlock& block) {
        commands.barrier();
        commands.bind(view.context.pipelines.get(skyLightPipeline(step)));
        commands.push(gpu::Descriptors(pictures).storage(1, source).storage(2, target));
        commands.pushConstants(block);
        commands.dispatch({block.width, block.width / 2}, {IMAGE_GROUP, IMAGE_GROUP});
    };

    const gpu::Slice rough = panoramas(light.blurred.width, light.blurred.layers);
    std::vector<gpu::Slice> levels;
    for (int level = 0; level < light.sharp.levels; ++level) {
        const int width = light.sharp.width >> level;
        levels.push_back(panoramas(width, 1));
        if (level == 0) {
            run(first.step, rough, levels[0], first.block);
        } else {
            run(SKY_LIGHT_HALVE, levels[level - 1], levels[level], {width});
        }
        for (int layer = 0; width == light.blurred.width && layer < light.blurred.layers; ++layer)
            run(SKY_LIGHT_BLUR, levels[level], rough, {width, layer, blurredSkyRoughness(layer)});
    }

    commands.barrier();
    const auto fill = [&](const gpu::ImageSpec& spec, std::span<const gpu::Slice> texels) {
        gpu::DeviceImage& image = view.scratchImage(spec);
        commands.overwrite(image, gpu::Use::CopyTarget);
        for (int level = 0; level < spec.levels; ++level) commands.upload(texels[level], image, level);
        commands.use(image, gpu::Use::Sampled);
    };
    fill(light.sharp, levels);
    fill(light.blurred, {&rough, 1});
}

}  // namespace

void listSkyLightPipelines(const ViewPlan& plan, gpu::PipelineList& list) {
    if (plan.harmonicsScale) list.add(harmonicsPipeline(plan));
    const auto add = [&](uint32_t first) {
        for (const uint32_t step : {first, SKY_LIGHT_HALVE, SKY_LIGHT_BLUR}) list.add(skyLightPipeline(step));
    };
    if (plan.skyLight) add(SKY_LIGHT_UNWRAP);
    for (const ProbePlan& probe : plan.probes) add(probe.given ? SKY_LIGHT_UNWRAP_CUBE : SKY_LIGHT_UNWRAP);
}

void unwrapFaces(const BoundView& view, std::span<const gpu::ImageSpec> faces, bool bottomRowFirst,
                 const Panoramas& target) {
    Unwrapping first{.block = {.width = target.sharp.width, .upwards = bottomRowFirst ? 1.0f : -1.0f}};
    for (size_t face = 0; face < faces.size(); ++face) first.faces[face] = &view.scratchImage(faces[face]);
    makePanoramas(view, first, target);
}

void unwrapCube(const BoundView& view, const StoredTexture& cube, const Panoramas& target) {
    gpu::DeviceImage& image = view.context.assets.texture(view.commands, cube);
    const float shrinking = 4 * static_cast<float>(image.spec().width) / static_cast<float>(target.sharp.width);
    makePanoramas(view,
                  {.step = SKY_LIGHT_UNWRAP_CUBE,
                   .cube = &image,
                   .block = {.width = target.sharp.width, .level = std::max(std::log2(shrinking), 0.0f)}},
                  target);
}

void gatherHarmonics(const BoundView& view) {
    constexpr double operations = 2e4;  // Of a column's lookups.
    gpu::Commands& commands = view.commands;
    const std::string name = "the sky's harmonics";
    const float scale = *view.plan.harmonicsScale;
    const gpu::Slice harmonics = view.context.scratch.buffer(commands, name, sizeof(shader::ViewBlock::harmonics));
    view.context.scratch.refresh(name, skyProvenanceWith(view.plan, scale), [&] {
        commands.barrier();
        view.use(harmonicsPipeline(view.plan));
        commands.push(gpu::Descriptors().storage(0, harmonics));
        commands.pushConstants(scale);
        commands.dispatch({HARMONICS_COLUMNS, 3}, {HARMONICS_COLUMNS, 1}, operations);
    });
    commands.barrier();
    commands.copy(harmonics, view.block.part(offsetof(shader::ViewBlock, harmonics), harmonics.size));
    commands.barrier();
}

}  // namespace wavereel
