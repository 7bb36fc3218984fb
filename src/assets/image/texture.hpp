#pragma once

#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "core/image.hpp"

namespace wavereel {

enum class Wrap { Repeat, Clamp, Mirror };
enum class Filter { Linear, Nearest };

/// A decoded image file.
struct Texture {
    std::string name;  ///< For messages.
    Image image;
    /// Linear light, one entry a pixel, from a high-dynamic-range file only. `image` then holds it clipped to 1.
    std::vector<glm::vec3> radiance;
    bool opaque = true;  ///< Every alpha is full.
};

}  // namespace wavereel
