#include "assets/image/cube_faces.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "assets/image/painting.hpp"
#include "core/error.hpp"

namespace wavereel {
namespace {

constexpr int largestProjectedFace = 2048;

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

/// Null unless it is a cross or a strip.
const CubeLayout* cubeLayoutOf(Size size) {
    for (const CubeLayout& layout : cubeLayouts) {
        if (size.width / layout.cells.x * layout.cells == glm::ivec2(size.width, size.height)) return &layout;
    }
    return nullptr;
}

std::shared_ptr<const Texture> faceInLayout(const Texture& texture, const CubeLayout& layout, int face) {
    const int side = texture.image.size.width / layout.cells.x;
    const bool upsideDown = layout.cells.y == 4 && face == 5;  // It is folded round under the bottom face.
    return paintFrom(texture, {side, side}, [&](glm::ivec2 pixel) {
        return texelOf(texture, side * layout.faces[face] + (upsideDown ? side - 1 - pixel : pixel));
    });
}

/// `at` runs from -1 to 1, rightwards and downwards over the face's image.
glm::vec3 cubeDirection(int face, glm::vec2 at) {
    const glm::vec3 directions[] = {{1, -at.y, -at.x}, {-1, -at.y, at.x}, {at.x, 1, at.y},
                                    {at.x, -1, -at.y}, {at.x, -at.y, 1},  {-at.x, -at.y, -1}};
    return glm::normalize(directions[face]);
}

/// Its middle is +Z.
glm::vec2 placeInPanorama(glm::vec3 direction) {
    const glm::vec2 angles(0.5f * std::atan2(direction.x, direction.z), -std::asin(direction.y));
    return 0.5f + angles / std::numbers::pi_v<float>;
}

/// The ball is seen along +Z, so its middle shows -Z and its rim +Z.
glm::vec2 placeOnMirrorBall(glm::vec3 direction) {
    const glm::vec3 halfway = direction - glm::vec3(0, 0, 1);
    const float length = glm::length(halfway);
    return length > 0 ? 0.5f + 0.5f * glm::vec2(halfway.x, -halfway.y) / length : glm::vec2(1, 0.5f);
}

/// `at` runs from 0 to 1, rightwards and downwards.
glm::vec4 filteredTexel(const Texture& texture, glm::vec2 at, bool repeats) {
    const auto [width, height] = texture.image.size;
    const glm::vec2 place = at * glm::vec2(width, height) - 0.5f;
    const glm::ivec2 first(glm::floor(place));
    const auto texel = [&, last = glm::ivec2(width, height) - 1](int dx, int dy) {
        glm::ivec2 pixel = first + glm::ivec2(dx, dy);
        if (repeats) pixel.x = (pixel.x + texture.image.size.width) % texture.image.size.width;
        return texelOf(texture, glm::clamp(pixel, glm::ivec2(0), last));
    };
    const glm::vec2 weight = glm::fract(place);
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), weight.x), glm::mix(texel(0, 1), texel(1, 1), weight.x),
                    weight.y);
}

int projectedSide(Size size) {
    return std::clamp(size.height / 2, 1, largestProjectedFace);
}

std::shared_ptr<const Texture> projectedFace(const Texture& texture, bool isSphere, int face) {
    const int side = projectedSide(texture.image.size);
    return paintFrom(texture, {side, side}, [&](glm::ivec2 pixel) {
        const glm::vec2 at = (glm::vec2(pixel) + 0.5f) / static_cast<float>(side);
        const glm::vec3 direction = cubeDirection(face, 2.0f * at - 1.0f);
        return filteredTexel(texture, isSphere ? placeOnMirrorBall(direction) : placeInPanorama(direction), !isSphere);
    });
}

}  // namespace

CubeMapping cubeMappingFor(Size size, CubeMapping mapping) {
    const bool isSquare = size.width == size.height;
    const bool isPanorama = size.width == 2 * size.height;
    const bool hasFaces = cubeLayoutOf(size) != nullptr;
    if (mapping == CubeMapping::Auto && hasFaces) return CubeMapping::ByShape;
    if (mapping == CubeMapping::Auto) mapping = isSquare ? CubeMapping::Sphere : CubeMapping::Panorama;
    if (mapping == CubeMapping::Panorama && isPanorama) return CubeMapping::ByShape;
    if (mapping != CubeMapping::ByShape || isSquare || isPanorama || hasFaces) return mapping;
    throw InputError(
        fmt::format("a cube's image must be a 2:1 panorama, a 4:3 or 3:4 cross, a 6:1 or 1:6 strip or a "
                    "square, and this one is {}x{}",
                    size.width, size.height));
}

int cubeFaceSide(Size size, CubeMapping mapping) {
    if (cubeMappingFor(size, mapping) != CubeMapping::ByShape) return projectedSide(size);
    if (const CubeLayout* layout = cubeLayoutOf(size)) return size.width / layout->cells.x;
    return size.width == size.height ? size.width : projectedSide(size);
}

ImageStack cubeFaces(const std::shared_ptr<const Texture>& texture, CubeMapping mapping) {
    const Size size = texture->image.size;
    mapping = cubeMappingFor(size, mapping);
    ImageStack faces(6, texture);
    if (mapping == CubeMapping::ByShape && size.width == size.height) return faces;
    const CubeLayout* layout = mapping == CubeMapping::ByShape ? cubeLayoutOf(size) : nullptr;
    for (int face = 0; face < 6; ++face) {
        faces[face] = layout != nullptr ? faceInLayout(*texture, *layout, face)
                                        : projectedFace(*texture, mapping == CubeMapping::Sphere, face);
    }
    return faces;
}

}  // namespace wavereel
