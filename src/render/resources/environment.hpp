#pragma once

#include <vector>

#include "assets/image/texture.hpp"
#include "core/color.hpp"

namespace wavereel {

/// An equirectangular picture of the light from all around, with its bottom row first.
struct Panorama {
    Size size;
    std::vector<glm::vec3> texels;
};

/// Whether half floats can hold its brightest light.
bool fitsHalves(const Panorama& panorama);

/// The image in the working space, then halved again and again down to 1x1.
std::vector<Panorama> panoramaLevels(const Texture& texture, ColorSpace space);

/// Of each of those below, as `skyLight` in shaders/shading/sky.glsl chooses among them.
inline float blurredSkyRoughness(int layer) {
    return 0.4f + 0.2f * static_cast<float>(layer);
}

/// What ever rougher surfaces reflect of it: BLURRED_SKIES small pictures of one size.
std::vector<Panorama> blurredPanoramas(const std::vector<Panorama>& levels);

}  // namespace wavereel
