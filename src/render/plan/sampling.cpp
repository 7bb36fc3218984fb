#include "render/plan/sampling.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <glm/integer.hpp>

namespace wavereel {
namespace {

/// 0 to count - 1, in the order of their mirrored binary digits: with the index, a Hammersley set.
std::vector<int> scrambled(int count) {
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [](uint32_t value) { return glm::bitfieldReverse(value); });
    return order;
}

/// One of the four samples: a triangle that covers them all is sure to cover nothing beyond them. The shifts of `count`
/// passes add up to nothing.
glm::vec2 shadingShiftOf(int column, int count) {
    // Vulkan's standard locations in eighths of a pixel, in opposite pairs.
    constexpr std::array<glm::vec2, 4> samples{{{-1, -3}, {1, 3}, {3, -1}, {-3, 1}}};
    if (count % 2 == 1 && column == count - 1) return {0, 0};
    // Each whole group of four starts at another sample, or a sample would keep to one row of jitters.
    const int turn = column < count - count % 4 ? column / 4 + column / 16 : 0;
    return samples[(column + turn) % 4] / 8.0f;
}

}  // namespace

std::vector<SamplePass> planPasses(int samples, int instants) {
    const int perPass = samples >= 4 ? 4 : 1;
    const int needed = (samples + perPass - 1) / perPass;
    const int count = (needed + instants - 1) / instants * instants;
    const std::vector<int> rows = scrambled(count);
    // Stepping through the places by the golden ratio keeps place and time unrelated.
    int stride = static_cast<int>(std::lround(0.618 * count));
    while (std::gcd(stride, count) != 1) ++stride;

    std::vector<SamplePass> passes;
    for (int index = 0; index < count; ++index) {
        const int column = index * stride % count;
        glm::vec2 place = (glm::vec2(column, rows[column]) + 0.5f) / static_cast<float>(count) - 0.5f;
        if (samples == 1) place = {0, 0};
        // Four samples already lie a quarter of a pixel apart each way, so they move only within that quarter, and
        // the one shading point visits each in turn. Both then filter with the pixel's own box.
        const glm::vec2 jitter = place / static_cast<float>(perPass);
        passes.push_back({.index = index,
                          .count = count,
                          .instant = index * instants / count,
                          .samples = perPass,
                          .jitter = jitter,
                          .shadingShift = perPass == 1 ? glm::vec2(0) : shadingShiftOf(column, count)});
    }
    return passes;
}

shader::PassBlock passBlockOf(const glm::mat4& clipFromWorld, const SamplePass& pass, Size size) {
    const glm::vec2 jitter = glm::vec2(-2, 2) * pass.jitter / glm::vec2(size.width, size.height);
    glm::mat4 shift(1);
    shift[3] = {jitter, 0, 1};
    return {.clipFromWorld = shift * clipFromWorld,
            .jitter = jitter,
            .shadingShift = pass.shadingShift,
            .ditherOrigin = {static_cast<float>(pass.index) / static_cast<float>(pass.count), 0}};
}

shader::PassBlock passBlockOfMap(const glm::mat4& clipFromWorld, int resolution, glm::ivec2 origin) {
    // A sun's map moves by whole texels as the camera pans, and the pattern must stay on the ground.
    const bool isParallel = clipFromWorld[0].w == 0 && clipFromWorld[1].w == 0 && clipFromWorld[2].w == 0;
    const glm::vec2 worldOrigin = glm::vec2(0.5f, -0.5f) * glm::vec2(clipFromWorld[3]) * static_cast<float>(resolution);
    const glm::vec2 anchor = isParallel ? glm::floor(glm::clamp(worldOrigin, -1e7f, 1e7f) + 0.25f) : glm::vec2(0);
    return {.clipFromWorld = clipFromWorld, .ditherOrigin = glm::vec2(origin) + anchor};
}

}  // namespace wavereel
