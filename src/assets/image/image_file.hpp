#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assets/image/texture.hpp"
#include "core/image.hpp"

// Decodes PNG, JPEG, WebP, TIFF, TGA, BMP, PSD, GIF, PNM, OpenEXR, Radiance HDR and the textures that Unity serialises,
// told apart by content; of several frames or pages, the first. Gamma and ICC tags are ignored. Everything here throws
// InputError, quoting `name`: for another format, which it names, for a file that is damaged or cut short, and for a
// side past `limits::textureSide`, before any pixels are allocated.

namespace wavereel {

enum class Orientation {
    Upright,   ///< Turned as the file's EXIF tag says.
    AsStored,  ///< For a model's textures, whose uvs fit the stored pixels.
};

Texture decodeTexture(std::string_view bytes, const std::string& name, Orientation orientation = Orientation::Upright);

/// The upright picture alone.
Image decodeImage(std::string_view bytes, const std::string& name);

/// An image's brightness as it is stored, with all of its 8, 16 or more bits. 1 is white; rows run from the top.
struct HeightField {
    Size size;
    std::vector<float> heights;
};

HeightField decodeHeightField(std::string_view bytes, const std::string& name);

bool everyAlphaIs(const Image& image, uint8_t alpha);

}  // namespace wavereel
