#include "render/frame/bloom.hpp"

#include <algorithm>
#include <cmath>

#include "render/plan/programs.hpp"
#include "shaders/post/output.h"

namespace wavereel {
namespace {

// The pyramid has the same rows whatever the picture's size, so the glow is the same share of its height.
constexpr int bloomRows = 256;
constexpr int mostBloomColumns = 4096;  // All that Vulkan promises.
constexpr int bloomLevels = 7;

gpu::PipelineSpec pyramidPipeline(uint32_t direction) {
    return {&pictureProgram("bloom.comp", VK_DESCRIPTOR_TYPE_STORAGE_IMAGE), {direction}};
}

gpu::PipelineSpec glowPipeline(const ViewPlan& plan) {
    return {&pictureProgram("glow.comp", VK_DESCRIPTOR_TYPE_STORAGE_IMAGE), {plan.transparent, plan.keepsLight}};
}

gpu::DeviceImage& pyramidLevel(const BoundView& view, int level) {
    const int columns = std::min(bloomRows * view.plan.size.width / view.plan.size.height, mostBloomColumns);
    return view.scratchImage({.name = "a level of bloom",
                              .width = std::max(columns >> level, 1),
                              .height = bloomRows >> level,
                              .format = VK_FORMAT_R16G16B16A16_SFLOAT,
                              .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
}

/// A geometric series that sums to 1. Equal weights, at 0.5, fall off with the square of the distance, as glare does.
/// The first level has none: it is shrunk only once, and would still show where in a texel a light lies.
std::array<float, bloomLevels> levelWeights(float spread) {
    std::array<float, bloomLevels> weights{};
    float sum = 0;
    for (int level = 1; level < bloomLevels; ++level) {
        weights[level] =
            static_cast<float>(std::pow(spread, level - 1) * std::pow(1 - spread, bloomLevels - 1 - level));
        sum += weights[level];
    }
    for (float& weight : weights) weight /= sum;
    return weights;
}

template <class Block>
void filterInto(const BoundView& view, const gpu::PipelineSpec& pipeline, gpu::DeviceImage& source,
                gpu::DeviceImage& target, const Block& block) {
    constexpr double perLookup = 100;
    gpu::Commands& commands = view.commands;
    const Size size = target.spec().size();
    const double shrinking = static_cast<double>(source.spec().size().area()) / static_cast<double>(size.area());
    const bool filters = source.spec().format == VK_FORMAT_R16G16B16A16_SFLOAT;  // Not every device filters a sum.
    commands.use(source, gpu::Use::Sampled);
    commands.use(target, gpu::Use::Storage);
    commands.bind(view.context.pipelines.get(pipeline));
    commands.push(
        gpu::Descriptors()
            .sampled(0, {source.view(), view.context.pipelines.sampler({.linear = filters, .mipmaps = false})})
            .storageImage(1, target.view()));
    commands.pushConstants(block);
    commands.dispatch(size, {IMAGE_GROUP, IMAGE_GROUP}, perLookup * std::max(4 * shrinking, 1.0));
}

}  // namespace

void listBloomPipelines(const ViewPlan& plan, gpu::PipelineList& list) {
    if (!plan.bloom) return;
    for (const uint32_t direction : {BLOOM_SHRINK, BLOOM_GROW}) list.add(pyramidPipeline(direction));
    list.add(glowPipeline(plan));
}

void addBloom(const BoundView& view, gpu::DeviceImage& excess, gpu::DeviceImage& picture) {
    const ViewPlan& plan = view.plan;
    std::array<gpu::DeviceImage*, bloomLevels> levels{};
    for (int level = 0; level < bloomLevels; ++level) {
        levels[level] = &pyramidLevel(view, level);
        filterInto(view, pyramidPipeline(BLOOM_SHRINK), level == 0 ? excess : *levels[level - 1], *levels[level],
                   shader::BloomBlock{});
    }
    const std::array<float, bloomLevels> weights = levelWeights(plan.bloom->spread);
    for (int level = bloomLevels - 2; level >= 0; --level) {
        // Any but the last level already holds its weighted sum.
        filterInto(view, pyramidPipeline(BLOOM_GROW), *levels[level + 1], *levels[level],
                   shader::BloomBlock{weights[level], level == bloomLevels - 2 ? weights.back() : 1});
    }
    const glm::vec3 tint = toWorkingSpace(plan.bloom->tint, plan.space);
    filterInto(view, glowPipeline(plan), *levels[0], picture,
               shader::GlowBlock{tint * plan.bloom->intensity * plan.exposure, plan.space == ColorSpace::Linear});
    view.commands.mark("bloom");
}

}  // namespace wavereel
