#include "scene/reading/imported_images.hpp"

#include <glm/geometric.hpp>

namespace wavereel {
namespace {

using Channels = shaderlab::DefaultImage::Channels;
using AlphaSource = shaderlab::DefaultImage::AlphaSource;

/// The image repeats.
float greyAt(const Image& image, int x, int y) {
    const uint8_t* pixel =
        image.at((x + image.size.width) % image.size.width, (y + image.size.height) % image.size.height);
    return static_cast<float>(pixel[0] + pixel[1] + pixel[2]) / (3 * 255);
}

glm::vec4 normalOfHeights(const Image& image, int x, int y, float bumpiness) {
    constexpr float texelsHigh = 25;  // Of white, at a bumpiness of 1. Unity does not publish its figure.
    const glm::vec2 fall(greyAt(image, x - 1, y) - greyAt(image, x + 1, y),
                         greyAt(image, x, y + 1) - greyAt(image, x, y - 1));
    return {0.5f + 0.5f * glm::normalize(glm::vec3(fall * bumpiness * texelsHigh / 2.0f, 1)), 1};
}

glm::vec4 importedTexel(const Image& image, int x, int y, const shaderlab::DefaultImage& settings) {
    if (settings.channels == Channels::NormalFromHeight) return normalOfHeights(image, x, y, settings.bumpiness);
    const uint8_t* pixel = image.at(x, y);
    glm::vec4 color = glm::vec4(pixel[0], pixel[1], pixel[2], pixel[3]) / 255.0f;
    if (settings.alpha != AlphaSource::Own) color.a = settings.alpha == AlphaSource::Grey ? greyAt(image, x, y) : 1;
    if (settings.channels == Channels::Red) return {color.r, 0, 0, 1};
    return settings.channels == Channels::Alpha ? glm::vec4(0, 0, 0, color.a) : color;
}

}  // namespace

std::shared_ptr<const Texture> imported(std::shared_ptr<const Texture> texture,
                                        const shaderlab::DefaultImage& settings) {
    const bool keepsAlpha =
        settings.alpha == AlphaSource::Own || (settings.alpha == AlphaSource::None && texture->opaque);
    if (settings.channels == Channels::All && keepsAlpha) return texture;
    Texture changed{.name = texture->name, .image = Image(texture->image.size)};
    for (int y = 0; y < changed.image.size.height; ++y) {
        for (int x = 0; x < changed.image.size.width; ++x) {
            const glm::vec4 color = importedTexel(texture->image, x, y, settings);
            for (int channel = 0; channel < 4; ++channel)
                changed.image.at(x, y)[channel] = static_cast<uint8_t>(std::lround(255 * color[channel]));
            changed.opaque = changed.opaque && color.a == 1;
        }
    }
    return std::make_shared<const Texture>(std::move(changed));
}

}  // namespace wavereel
