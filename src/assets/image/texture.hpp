#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "core/image.hpp"
#include "core/texture_settings.hpp"

namespace wavereel {

class MipChains;  // assets/image/mipmaps.hpp

enum class FloatFormat { Single, Half };

/// Four floats a texel, which the renderer draws anew for each frame.
struct DrawnTexture {
    Size size;
    FloatFormat format = FloatFormat::Single;
    Wrap wrap = Wrap::Clamp;  ///< The default of those who read it.
};

/// A decoded image file.
struct Texture {
    std::string name;  ///< For messages.
    Image image;
    /// Linear light, one entry a pixel, from a high-dynamic-range file only. `image` then holds it clipped to 1,
    /// and divided by alpha if the file has it multiplied.
    std::vector<glm::vec3> radiance;
    bool opaque = true;     ///< Every alpha is full.
    bool hadMatte = false;  ///< The file had white blended into its transparent pixels, which is taken out again.
    /// From a file that says how it is to be used. Its faces or slices lie side by side in `image`.
    std::optional<TextureSettings> settings;
    std::optional<DrawnTexture> drawn;  ///< Then this only stands in for that, which goes by the same name.
    /// A video's frame has these, so that its levels can be made before a device is held. Null for any other.
    std::shared_ptr<MipChains> chains;
    /// With `radiance`: the same with bytes that hold its numbers from 0 to 1 as they are, and not as sRGB.
    std::shared_ptr<const Texture> data;

    /// Its own, or else those that its .meta file gives. A high-dynamic-range image is light whatever those say,
    /// unless it is wanted as data.
    TextureSettings settingsOr(TextureSettings imported, bool wantedAsColor) const {
        if (!radiance.empty()) imported.srgb = wantedAsColor;
        return settings.value_or(imported);
    }
};

/// An image for a use in which its numbers are not colours, as in a normal map.
inline const std::shared_ptr<const Texture>& asData(const std::shared_ptr<const Texture>& texture) {
    return texture->data ? texture->data : texture;
}

/// One image; a cube's faces +X, -X, +Y, -Y, +Z, -Z; or the slices of a volume or array. All have one size.
using ImageStack = std::vector<std::shared_ptr<const Texture>>;

constexpr size_t mostSlices = 256;

}  // namespace wavereel
