#pragma once

#include <string_view>

namespace wavereel {

enum class ImageFormat { Png, Jpeg, Tga, Bmp, Psd, Hdr, Gif, Pnm, Tiff, Webp, Unknown };

constexpr size_t tgaHeaderBytes = 18;

ImageFormat imageFormatOf(std::string_view bytes);

/// Takes a pixel of the picture as it is shown to the stored one: first the swap, then the mirrors.
struct PixelOrder {
    bool swapAxes = false;
    bool mirrorX = false;
    bool mirrorY = false;

    bool operator==(const PixelOrder&) const = default;
};

/// From TIFF's and EXIF's numbers, 1 to 8. Any other means that the picture is stored upright.
PixelOrder orderOfOrientation(int orientation);

/// From the EXIF data of a JPEG, PNG or WebP; upright if that is missing or damaged.
PixelOrder exifOrder(std::string_view bytes, ImageFormat format);

}  // namespace wavereel
