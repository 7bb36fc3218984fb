#include "scene/reading/shader_images.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numbers>

#include <fmt/format.h>

namespace wavereel {
namespace {

constexpr int patternSide = 256;
constexpr int largestPanoramaFace = 2048;

/// `colorAt` takes a pixel's centre, from 0 to 1 rightwards and downwards.
std::shared_ptr<const Texture> paintSquare(std::string name, int side,
                                           const std::function<glm::vec4(glm::vec2)>& colorAt) {
    auto texture = std::make_shared<Texture>(Texture{std::move(name), Image({side, side})});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec4 color =
                glm::clamp(colorAt((glm::vec2(x, y) + 0.5f) / static_cast<float>(side)), 0.0f, 1.0f);
            uint8_t* pixel = texture->image.at(x, y);
            for (int channel = 0; channel < 4; ++channel)
                pixel[channel] = static_cast<uint8_t>(std::lround(255 * color[channel]));
            texture->opaque = texture->opaque && pixel[3] == 255;
        }
    }
    return texture;
}

glm::vec4 texelOf(const Image& image, int x, int y) {
    const uint8_t* pixel = image.at(x, y);
    return glm::vec4(pixel[0], pixel[1], pixel[2], pixel[3]) / 255.0f;
}

/// Value noise from 0 to 1, with `cells` cells each way before it repeats.
float latticeNoise(glm::vec2 uv, int cells) {
    const glm::vec2 place = (uv + 1.0f) * static_cast<float>(cells);
    const auto corner = [&](int dx, int dy) {
        uint32_t bits =
            (static_cast<int>(place.x) + dx) % cells + 131 * ((static_cast<int>(place.y) + dy) % cells) + 7919 * cells;
        for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
        return static_cast<float>(bits >> 16) / 65535;
    };
    const glm::vec2 weight = glm::smoothstep(0.0f, 1.0f, glm::fract(place));
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), weight.x), glm::mix(corner(0, 1), corner(1, 1), weight.x),
                    weight.y);
}

float clouds(glm::vec2 uv) {
    const float mean = (4 * latticeNoise(uv, 6) + 2 * latticeNoise(uv, 12) + latticeNoise(uv, 24)) / 7;
    return 0.5f + 1.3f * (mean - 0.5f);  // Averaging has narrowed its range.
}

glm::vec4 patternColor(Pattern pattern, glm::vec2 at) {
    const glm::ivec2 cell(at * 8.0f);
    const bool light = (cell.x + cell.y) % 2 == 0;
    if (pattern == Pattern::Checker) return {glm::vec3(light ? 1 : 0), 1};
    if (pattern == Pattern::Noise) return {glm::vec3(clouds(at)), 1};
    if (pattern == Pattern::Ring) {
        const float ink = 1 - glm::smoothstep(0.07f, 0.1f, std::abs(glm::length(at - 0.5f) - 0.3f));
        return {glm::mix(glm::vec3(1), glm::vec3(0.15f, 0.2f, 0.45f), ink), ink};
    }
    if (pattern == Pattern::Bumps) {
        constexpr float reach = 1.0f / patternSide;
        const auto rise = [&](glm::vec2 along) { return clouds(at + reach * along) - clouds(at - reach * along); };
        return {0.5f + 0.5f * glm::normalize(glm::vec3(-rise({1, 0}), rise({0, 1}), 0.1f)), 1};
    }
    // The hue goes round once along u and a little along v, so that no shift or flip goes unseen.
    const float hue = 2 * std::numbers::pi_v<float> *
                      (static_cast<float>(cell.x) + 0.5f * static_cast<float>(std::min(cell.y, 8 - cell.y))) / 8;
    const glm::vec3 tint(std::cos(hue), std::cos(hue - 2.1f), std::cos(hue - 4.2f));
    return {light ? 0.78f + 0.12f * tint : 0.42f + 0.3f * tint, 1};
}

/// Not of unit length. `at` runs from -1 to 1, rightwards and downwards over the face's image.
glm::vec3 cubeDirection(int face, glm::vec2 at) {
    const glm::vec3 directions[] = {{1, -at.y, -at.x}, {-1, -at.y, at.x}, {at.x, 1, at.y},
                                    {at.x, -1, -at.y}, {at.x, -at.y, 1},  {-at.x, -at.y, -1}};
    return directions[face];
}

glm::vec4 panoramaColor(const Image& image, glm::vec3 direction) {
    const glm::vec2 angles(0.5f * std::atan2(direction.x, direction.z), -std::asin(glm::normalize(direction).y));
    const glm::vec2 place =
        (0.5f + angles / std::numbers::pi_v<float>)*glm::vec2(image.size.width, image.size.height) - 0.5f;
    const glm::ivec2 first(glm::floor(place));
    const auto texel = [&](int dx, int dy) {
        return texelOf(image, (first.x + dx + image.size.width) % image.size.width,
                       std::clamp(first.y + dy, 0, image.size.height - 1));
    };
    const glm::vec2 weight = glm::fract(place);
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), weight.x), glm::mix(texel(0, 1), texel(1, 1), weight.x),
                    weight.y);
}

struct CubeLayout {
    glm::ivec2 cells;
    std::array<glm::ivec2, 6> faces;
};

const CubeLayout cubeLayouts[] = {
    {{4, 3}, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}}},
    {{3, 4}, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}}}},
    {{6, 1}, {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}}},
    {{1, 6}, {{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}}},
};

}  // namespace

std::shared_ptr<const Texture> patternTexture(Pattern pattern) {
    return paintSquare("a pattern", patternSide, [&](glm::vec2 at) { return patternColor(pattern, at); });
}

ImageStack slicesOf(const Texture& texture, glm::ivec2 grid) {
    const Size size{texture.image.size.width / grid.x, texture.image.size.height / grid.y};
    if (size.area() == 0 || int64_t{grid.x} * grid.y > int64_t{mostSlices})
        throw InputError(fmt::format("it cannot be cut into {}x{} slices", grid.x, grid.y));
    ImageStack slices;
    for (int index = 0; index < grid.x * grid.y; ++index) {
        Texture slice{.name = texture.name, .image = Image(size), .opaque = texture.opaque};
        for (int y = 0; y < size.height; ++y) {
            std::copy_n(texture.image.at(index % grid.x * size.width, index / grid.x * size.height + y), 4 * size.width,
                        slice.image.at(0, y));
        }
        slices.push_back(std::make_shared<const Texture>(std::move(slice)));
    }
    return slices;
}

ImageStack cubeFaces(const std::shared_ptr<const Texture>& texture) {
    const Image& image = texture->image;
    const auto [width, height] = image.size;
    ImageStack faces(6, texture);
    if (width == height) return faces;
    if (width == 2 * height) {
        for (int face = 0; face < 6; ++face) {
            faces[face] = paintSquare(texture->name, std::clamp(height / 2, 1, largestPanoramaFace), [&](glm::vec2 at) {
                return panoramaColor(image, cubeDirection(face, 2.0f * at - 1.0f));
            });
        }
        return faces;
    }
    for (const CubeLayout& layout : cubeLayouts) {
        const int side = width / layout.cells.x;
        if (side * layout.cells != glm::ivec2(width, height)) continue;
        for (int face = 0; face < 6; ++face) {
            const bool upsideDown = layout.cells.y == 4 && face == 5;  // It is folded round under the bottom face.
            faces[face] = paintSquare(texture->name, side, [&](glm::vec2 at) {
                const glm::ivec2 pixel =
                    side * layout.faces[face] + glm::ivec2((upsideDown ? 1.0f - at : at) * static_cast<float>(side));
                return texelOf(image, pixel.x, pixel.y);
            });
        }
        return faces;
    }
    throw InputError(
        fmt::format("a cube's image must be a 2:1 panorama, a 4:3 or 3:4 cross, a 6:1 or 1:6 strip or a "
                    "square, and this one is {}x{}",
                    width, height));
}

}  // namespace wavereel
