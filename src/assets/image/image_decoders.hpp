#pragma once

// Private to src/assets: one decoder for each family of image formats.

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "assets/image/image_header.hpp"
#include "assets/image/texture.hpp"

namespace wavereel {

/// An image file's bytes, and how to refuse them.
struct EncodedImage {
    std::string_view bytes;
    std::string_view name;

    [[noreturn]] void refuse(std::string_view why) const;
    [[noreturn]] void refuseAsCutShort() const { refuse("the file is cut short"); }
    [[noreturn]] void refuseAsDamaged(std::string_view detail) const;

    /// Refuses a size that is empty or past the limit. A decoder calls it before it takes memory for pixels.
    Size checkedSize(int64_t width, int64_t height) const;
};

/// The value of white, and of full alpha.
template <class Sample>
constexpr Sample whiteSample = std::is_integral_v<Sample> ? std::numeric_limits<Sample>::max() : 1;

/// Pixels as a file holds them.
struct StoredImage {
    Size size;
    int channels = 4;  ///< Grey, grey and alpha, RGB or RGBA.
    std::variant<std::vector<uint8_t>, std::vector<uint16_t>, std::vector<float>> samples;
    bool isRadiance = false;     ///< Floats of linear light, not sRGB.
    bool premultiplied = false;  ///< That light is multiplied by alpha. Any other alpha is straight.
    bool alphaInDoubt = false;   ///< The file does not call its last channel alpha, so all zeros there mean opaque.
    PixelOrder order;            ///< As the format itself says; EXIF comes on top.
    bool hadMatte = false;       ///< These two are as in `Texture`.
    std::optional<TextureSettings> settings;
};

/// What the pixels are for, which spares stb_image a conversion.
enum class ImageUse { Texture, Heights };

StoredImage decodeWithStb(EncodedImage file, ImageFormat format, ImageUse use);
StoredImage decodeExr(const EncodedImage& file, ImageUse use);
StoredImage decodePnm(const EncodedImage& file);
StoredImage decodePsd(const EncodedImage& file);
StoredImage decodeTiff(const EncodedImage& file);
StoredImage decodeUnityTexture(const EncodedImage& file);
StoredImage decodeWebp(const EncodedImage& file);

}  // namespace wavereel
