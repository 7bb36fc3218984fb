#include "render/resources/environment.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include <glm/common.hpp>

#include "core/half_float.hpp"
#include "shaders/interface.h"

namespace wavereel {
namespace {

constexpr Size blurredSize{64, 32};

/// Each texel is the mean of those whose middles it covers, or the nearest one.
Panorama resized(const Panorama& source, Size size) {
    const auto span = [](int index, int from, int to) {
        const int first = std::min((2 * index * from + to) / (2 * to), from - 1);
        return std::pair(first, std::max(first + 1, (2 * (index + 1) * from + to) / (2 * to)));
    };
    Panorama result{size, std::vector<glm::vec3>(size.area(), glm::vec3(0))};
    for (int y = 0; y < size.height; ++y) {
        const auto [top, bottom] = span(y, source.size.height, size.height);
        for (int x = 0; x < size.width; ++x) {
            const auto [left, right] = span(x, source.size.width, size.width);
            glm::vec3& mean = result.texels[y * size.width + x];
            for (int row = top; row < bottom; ++row) {
                for (int column = left; column < right; ++column)
                    mean += source.texels[row * source.size.width + column];
            }
            mean /= static_cast<float>((bottom - top) * (right - left));
        }
    }
    return result;
}

/// Convolves with the GGX lobe seen head on, which at roughness 1 is the cosine lobe.
Panorama blurred(const Panorama& source, float roughness) {
    constexpr float pi = std::numbers::pi_v<float>;
    constexpr int width = blurredSize.width;
    const auto latitude = [](int row) { return pi * ((static_cast<float>(row) + 0.5f) / blurredSize.height - 0.5f); };
    const float alphaSquared = std::pow(roughness, 4.0f);

    Panorama result{blurredSize, std::vector<glm::vec3>(blurredSize.area(), glm::vec3(0))};
    for (int y = 0; y < blurredSize.height; ++y) {
        glm::vec3* sums = &result.texels[y * width];
        float total = 0;
        // A weight depends only on the two rows and on the columns between, so it serves a whole row.
        for (int row = 0; row < blurredSize.height; ++row) {
            for (int apart = 0; apart < width; ++apart) {
                const float cosine = std::sin(latitude(y)) * std::sin(latitude(row)) +
                                     std::cos(latitude(y)) * std::cos(latitude(row)) *
                                         std::cos(2 * pi * static_cast<float>(apart) / width);
                if (cosine <= 0) continue;
                const float lobe = 1 - (1 + cosine) / 2 * (1 - alphaSquared);
                const float weight = cosine * std::cos(latitude(row)) / (lobe * lobe);
                total += weight;
                for (int x = 0; x < width; ++x) sums[x] += weight * source.texels[row * width + (x + apart) % width];
            }
        }
        for (int x = 0; x < width; ++x) sums[x] /= total;
    }
    return result;
}

}  // namespace

bool fitsHalves(const Panorama& panorama) {
    return std::ranges::none_of(
        panorama.texels, [](const glm::vec3& light) { return std::max({light.r, light.g, light.b}) > largestHalf; });
}

std::vector<Panorama> panoramaLevels(const Texture& texture, ColorSpace space) {
    std::array<float, 256> decoded{};
    for (size_t byte = 0; byte < decoded.size(); ++byte) {
        decoded[byte] = toWorkingSpace(Color(static_cast<float>(byte) / 255), space).r;
    }
    const auto lightAt = [&](int x, int y) -> glm::vec3 {
        const uint8_t* bytes = texture.image.at(x, y);
        if (texture.radiance.empty()) return {decoded[bytes[0]], decoded[bytes[1]], decoded[bytes[2]]};
        // A file holds an infinity where its writer's half floats ran out. The other bound keeps sums finite.
        const glm::vec3& stored = texture.radiance[y * texture.image.size.width + x];
        const glm::vec3 light = glm::mix(glm::min(stored, 1e20f), glm::vec3(largestHalf), glm::isinf(stored));
        if (space == ColorSpace::Linear) return light;
        return {srgbFromLinear(light.r), srgbFromLinear(light.g), srgbFromLinear(light.b)};
    };

    Size size = texture.image.size;
    std::vector<Panorama> levels{{.size = size}};
    levels[0].texels.reserve(size.area());
    for (int y = size.height - 1; y >= 0; --y) {
        for (int x = 0; x < size.width; ++x) levels[0].texels.push_back(lightAt(x, y));
    }
    while (size.area() > 1) {
        size = {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
        levels.push_back(resized(levels.back(), size));
    }
    return levels;
}

std::vector<Panorama> blurredPanoramas(const std::vector<Panorama>& levels) {
    const auto small = std::ranges::find_if(levels, [](const Panorama& level) { return level.size.width <= 1024; });
    const Panorama source = resized(*small, blurredSize);
    std::vector<Panorama> layers;
    layers.reserve(BLURRED_SKIES);
    for (int layer = 0; layer < BLURRED_SKIES; ++layer) {
        layers.push_back(blurred(source, blurredSkyRoughness(layer)));
    }
    return layers;
}

}  // namespace wavereel
