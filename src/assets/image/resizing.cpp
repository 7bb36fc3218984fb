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

/// Light takes no negative weights, which would draw a black ring round a sun.
std::vector<ResizeTaps> tapsAlong(int oldSide, int newSide, bool ofLight) {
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
        for (int old = taps.first; old <= last; ++old) {
            const float weight = mitchellWeight((static_cast<float>(old) - centre) / width);
            sum += taps.weights.emplace_back(ofLight ? std::max(weight, 0.0f) : weight);
        }
        for (float& weight : taps.weights) weight /= sum;
    }
    return all;
}

/// The mean of a rectangle of an image, with each pixel weighed by its alpha and by how much of it lies inside.
glm::vec4 meanOfArea(const Image& image, glm::vec2 low, glm::vec2 high) {
    const auto covered = [](int pixel, float from, float to) {
        return std::min(static_cast<float>(pixel + 1), to) - std::max(static_cast<float>(pixel), from);
    };
    glm::vec4 sum(0);
    for (int y = static_cast<int>(low.y); y < image.size.height && static_cast<float>(y) < high.y; ++y) {
        for (int x = static_cast<int>(low.x); x < image.size.width && static_cast<float>(x) < high.x; ++x) {
            const uint8_t* pixel = image.at(x, y);
            const float weight = covered(x, low.x, high.x) * covered(y, low.y, high.y) * static_cast<float>(pixel[3]);
            sum += weight * glm::vec4(pixel[0], pixel[1], pixel[2], 1);
        }
    }
    return sum.a > 0 ? glm::vec4(glm::vec3(sum) / sum.a, sum.a / ((high.x - low.x) * (high.y - low.y))) : sum;
}

}  // namespace

Image shrunkTo(const Image& image, Size size) {
    const glm::vec2 step = glm::vec2(image.size.width, image.size.height) / glm::vec2(size.width, size.height);
    Image result(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const glm::vec4 mean = meanOfArea(image, step * glm::vec2(x, y), step * glm::vec2(x + 1, y + 1));
            for (int channel = 0; channel < 4; ++channel) {
                result.at(x, y)[channel] = static_cast<uint8_t>(std::min(255L, std::lround(mean[channel])));
            }
        }
    }
    return result;
}

std::shared_ptr<const Texture> resized(const Texture& texture, Size size) {
    const Image& image = texture.image;
    const bool isLight = isDrawnAsLight(texture);
    const std::vector<ResizeTaps> columns = tapsAlong(image.size.width, size.width, isLight);
    const std::vector<ResizeTaps> rows = tapsAlong(image.size.height, size.height, isLight);
    std::vector<glm::vec4> row(image.size.width);
    const auto gatherRow = [&](const ResizeTaps& taps) {
        std::ranges::fill(row, glm::vec4(0));
        for (int old = taps.first; const float weight : taps.weights) {
            if (isLight) {
                for (int x = 0; x < image.size.width; ++x) row[x] += weight * texelOf(texture, {x, old});
            } else {
                const uint8_t* bytes = image.at(0, old);
                for (glm::vec4& sum : row) {
                    sum += weight * glm::vec4(bytes[0], bytes[1], bytes[2], bytes[3]);
                    bytes += 4;
                }
            }
            ++old;
        }
    };
    return paintFrom(texture, size, [&](glm::ivec2 pixel) {
        if (pixel.x == 0) gatherRow(rows[pixel.y]);
        glm::vec4 sum(0);
        for (int at = columns[pixel.x].first; const float weight : columns[pixel.x].weights) sum += weight * row[at++];
        return isLight ? sum : sum / 255.0f;
    });
}

}  // namespace wavereel
