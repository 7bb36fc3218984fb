#include "assets/image/resizing.hpp"

#include <algorithm>
#include <cmath>

#include "assets/image/painting.hpp"

namespace wavereel {
namespace {

/// With B = C = 1/3, and up to a factor.
float mitchellWeight(float distance) {
    const float x = std::abs(distance);
    if (x < 1) return (21 * x - 36) * x * x + 16;
    return x < 2 ? ((-7 * x + 36) * x - 60) * x + 32 : 0;
}

/// The shares that a run of old pixels has in a new one.
struct ResizeTaps {
    int first = 0;
    std::vector<float> weights;
};

std::vector<ResizeTaps> tapsAlong(int oldSide, int newSide) {
    std::vector<ResizeTaps> all(newSide);
    const float step = static_cast<float>(oldSide) / static_cast<float>(newSide);
    const float width = std::max(step, 1.0f);
    for (int index = 0; index < newSide; ++index) {
        if (oldSide == newSide) {  // The filter would blur it.
            all[index] = {index, {1}};
            continue;
        }
        const float centre = (static_cast<float>(index) + 0.5f) * step - 0.5f;
        ResizeTaps& taps = all[index];
        taps.first = std::max(static_cast<int>(std::ceil(centre - 2 * width)), 0);
        const int last = std::min(static_cast<int>(centre + 2 * width), oldSide - 1);
        float sum = 0;
        for (int old = taps.first; old <= last; ++old)
            sum += taps.weights.emplace_back(mitchellWeight((static_cast<float>(old) - centre) / width));
        for (float& weight : taps.weights) weight /= sum;
    }
    return all;
}

}  // namespace

std::shared_ptr<const Texture> resized(const Texture& texture, Size size) {
    const Image& image = texture.image;
    const std::vector<ResizeTaps> columns = tapsAlong(image.size.width, size.width);
    const std::vector<ResizeTaps> rows = tapsAlong(image.size.height, size.height);
    std::vector<float> row(size_t{4} * image.size.width);
    const auto gatherRow = [&](const ResizeTaps& taps) {
        std::ranges::fill(row, 0.0f);
        for (int old = taps.first; const float weight : taps.weights) {
            const uint8_t* bytes = image.at(0, old++);
            for (size_t i = 0; i < row.size(); ++i) row[i] += weight * static_cast<float>(bytes[i]);
        }
    };
    return paintTexture(texture.name, size, [&](glm::ivec2 pixel) {
        if (pixel.x == 0) gatherRow(rows[pixel.y]);
        glm::vec4 sum(0);
        for (size_t at = size_t{4} * columns[pixel.x].first; const float weight : columns[pixel.x].weights) {
            sum += weight * glm::vec4(row[at], row[at + 1], row[at + 2], row[at + 3]);
            at += 4;
        }
        return sum / 255.0f;
    });
}

}  // namespace wavereel
