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

/// `colorAt` takes each pixel's column and row in turn, row by row from the top. What it gives is held from 0 to 1.
std::shared_ptr<const Texture> paintTexture(std::string name, Size size,
                                            const std::function<glm::vec4(glm::ivec2)>& colorAt);

/// `colorAt` takes a pixel's centre, from 0 to 1 rightwards and downwards.
std::shared_ptr<const Texture> paintSquare(std::string name, int side,
                                           const std::function<glm::vec4(glm::vec2)>& colorAt);

}  // namespace wavereel
