#include "render/frame/sky_light.hpp"

#include <fmt/format.h>

#include "render/plan/programs.hpp"
#include "render/resources/environment.hpp"
#include "shaders/post/output.h"

namespace wavereel {
namespace {

gpu::PipelineSpec skyLightPipeline(uint32_t step) {
    static const gpu::Program program(
        {builtInStage("sky_light.comp")},
        {{textureAt(0, 6), {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}, {2, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}}});
    return {&program, {step}};
}

}  // namespace

void listSkyLightPipelines(gpu::PipelineList& list) {
    for (const uint32_t step : {SKY_LIGHT_UNWRAP, SKY_LIGHT_HALVE, SKY_LIGHT_BLUR}) list.add(skyLightPipeline(step));
}

void gatherSkyLight(const BoundView& view) {
    gpu::Commands& commands = view.commands;
    const SkyLight& light = *view.plan.skyLight;
    const auto panoramas = [&](int width, int layers) {
        return view.context.scratch.buffer(commands, fmt::format("{} panoramas of width {}", layers, width),
                                           sizeof(uint64_t) * layers * width * width / 2);
    };
    const auto run = [&](uint32_t step, const gpu::Slice& source, const gpu::Slice& target,
                         const shader::SkyLightBlock& block) {
        gpu::Descriptors descriptors;
        for (const DrawPass& face : light.faces)
            descriptors.sampled(
                0, {view.scratchImage(*face.color).view(), view.context.pipelines.sampler({.mipmaps = false})});
        commands.barrier();
        commands.bind(view.context.pipelines.get(skyLightPipeline(step)));
        commands.push(descriptors.storage(1, source).storage(2, target));
        commands.pushConstants(block);
        commands.dispatch({block.width, block.width / 2}, {IMAGE_GROUP, IMAGE_GROUP});
    };

    const gpu::Slice rough = panoramas(light.blurred.width, light.blurred.layers);
    std::vector<gpu::Slice> levels;
    for (int level = 0; level < light.sharp.levels; ++level) {
        const int width = light.sharp.width >> level;
        levels.push_back(panoramas(width, 1));
        run(level == 0 ? SKY_LIGHT_UNWRAP : SKY_LIGHT_HALVE, level == 0 ? rough : levels[level - 1], levels[level],
            {width});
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

}  // namespace wavereel
