#pragma once

#include <functional>
#include <memory>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "assets/image/texture.hpp"

namespace wavereel {

/// A pixel as it is stored, from 0 to 1.
inline glm::vec4 texelOf(const Image& image, glm::ivec2 pixel) {
    const uint8_t* bytes = image.at(pixel.x, pixel.y);
    return glm::vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0f;
}

/// Whether it is drawn from its `radiance`, and not from its bytes.
inline bool isDrawnAsLight(const Texture& texture) {
    return texture.opaque && !texture.radiance.empty();
}

/// Linear light if the texture is drawn as that, and otherwise as it is stored.
inline glm::vec4 texelOf(const Texture& texture, glm::ivec2 pixel) {
    if (!isDrawnAsLight(texture)) return texelOf(texture.image, pixel);
    return {texture.radiance[static_cast<size_t>(pixel.y) * texture.image.size.width + pixel.x], 1};
}

/// `colorAt` takes each pixel's column and row in turn, row by row from the top. What it gives is held from 0 to 1.
std::shared_ptr<const Texture> paintTexture(std::string name, Size size,
                                            const std::function<glm::vec4(glm::ivec2)>& colorAt);

/// The same for a texture that is made of the texels of `source`, and so may be light.
std::shared_ptr<const Texture> paintFrom(const Texture& source, Size size,
                                         const std::function<glm::vec4(glm::ivec2)>& colorAt);

/// `colorAt` takes a pixel's centre, from 0 to 1 rightwards and downwards.
std::shared_ptr<const Texture> paintSquare(std::string name, int side,
                                           const std::function<glm::vec4(glm::vec2)>& colorAt);

}  // namespace wavereel
