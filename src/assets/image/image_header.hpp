#pragma once

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "core/image.hpp"

namespace wavereel {

enum class ImageFormat { Png, Jpeg, Tga, Bmp, Psd, Hdr, Exr, Gif, Pnm, Tiff, Webp, Unity, Unknown };

constexpr size_t tgaHeaderBytes = 18;

ImageFormat imageFormatOf(std::string_view bytes);

/// Takes a pixel of the picture as it is shown to the stored one: first the swap, then the mirrors.
struct PixelOrder {
    bool swapAxes = false;
    bool mirrorX = false;
    bool mirrorY = false;

    bool operator==(const PixelOrder&) const = default;
};

/// Turns a stored picture, with any number of samples a pixel, into the one that is shown.
template <class Sample>
void reorder(std::vector<Sample>& samples, Size& size, PixelOrder order) {
    if (order == PixelOrder{} || samples.empty()) return;
    const Size stored = size;
    const size_t channels = samples.size() / stored.area();
    if (order.swapAxes) std::swap(size.width, size.height);
    std::vector<Sample> shown(samples.size());
    auto out = shown.begin();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            size_t column = order.swapAxes ? y : x;
            size_t row = order.swapAxes ? x : y;
            if (order.mirrorX) column = stored.width - 1 - column;
            if (order.mirrorY) row = stored.height - 1 - row;
            out = std::copy_n(&samples[(row * stored.width + column) * channels], channels, out);
        }
    }
    samples = std::move(shown);
}

/// From TIFF's and EXIF's numbers, 1 to 8. Any other means that the picture is stored upright.
PixelOrder orderOfOrientation(int orientation);

/// From the EXIF data of a JPEG, PNG or WebP; upright if that is missing or damaged.
PixelOrder exifOrder(std::string_view bytes, ImageFormat format);

}  // namespace wavereel
