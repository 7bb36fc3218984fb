#include "assets/reading/opacity.hpp"

#include <algorithm>

namespace wavereel {
namespace {

/// Both images are stretched to the larger of each side.
std::shared_ptr<const Texture> maskedTexture(const Texture* color, const Texture& mask) {
    const Size colorSize = color != nullptr ? color->image.size : Size{};
    const Size size{std::max(colorSize.width, mask.image.size.width),
                    std::max(colorSize.height, mask.image.size.height)};
    auto masked = std::make_shared<Texture>(Texture{.name = mask.name, .image = Image(size)});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const auto texelOf = [&](const Image& image) {
                return image.at(x * image.size.width / size.width, y * image.size.height / size.height);
            };
            uint8_t* texel = masked->image.at(x, y);
            for (int channel = 0; channel < 3; ++channel) texel[channel] = color ? texelOf(color->image)[channel] : 255;
            const uint8_t* cover = texelOf(mask.image);
            texel[3] = mask.opaque ? (cover[0] + cover[1] + cover[2]) / 3 : cover[3];
            masked->opaque = masked->opaque && texel[3] == 255;
        }
    }
    return masked;
}

/// Leaves and fences are partly covered only along their edges; smoke and glass are so all over.
bool isMostlySharp(const Image& image) {
    size_t visible = 0;
    size_t partial = 0;
    for (size_t i = 3; i < image.rgba.size(); i += 4) {
        visible += image.rgba[i] >= 16 ? 1 : 0;
        partial += image.rgba[i] >= 16 && image.rgba[i] < 240 ? 1 : 0;
    }
    return 4 * partial <= visible;
}

}  // namespace

void applyOpacity(ModelMaterial& material, const TextureState& mask) {
    std::shared_ptr<const Texture>& texture = material.colorMap.texture;
    // Exporters name the colour map again to say "its alpha", even when it has none.
    if (mask.texture && mask.texture != texture) {
        std::shared_ptr<const Texture> masked = maskedTexture(texture.get(), *asData(mask.texture));
        if (!texture) material.colorMap = mask;
        texture = std::move(masked);
    }
    if (material.color.a < 1) {
        material.blend = Blend::Alpha;
    } else if (mask.texture && !texture->opaque) {
        material.blend = isMostlySharp(texture->image) ? Blend::Cutout : Blend::Alpha;
    }
}

}  // namespace wavereel
