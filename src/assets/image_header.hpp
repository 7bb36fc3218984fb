#pragma once

#include <string_view>

// What stb_image does not read from a file, or does not check.

namespace wavereel {

enum class ImageFormat { Png, Jpeg, Tga, Bmp, Psd, Hdr, Gif, Pnm, Unknown };

ImageFormat imageFormatOf(std::string_view bytes);

/// Takes a pixel of the picture as it is shown to the stored one: first the swap, then the mirrors.
struct PixelOrder {
    bool swapAxes = false;
    bool mirrorX = false;
    bool mirrorY = false;

    bool operator==(const PixelOrder&) const = default;
};

/// From a JPEG's or PNG's EXIF orientation. A missing or damaged tag means that the picture is stored upright.
PixelOrder exifOrder(std::string_view bytes, ImageFormat format);

/// Whether a TGA stores its rows from right to left.
bool tgaRunsLeftwards(std::string_view bytes);

/// Whether a TGA says that its fourth channel is not alpha.
bool tgaDeniesAlpha(std::string_view bytes);

/// Whether a TGA, BMP or PSD ends before its last pixel. stb_image would fill in the rest and report success.
bool pixelsEndEarly(std::string_view bytes, ImageFormat format);

}  // namespace wavereel
