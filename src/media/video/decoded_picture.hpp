#pragma once

// Private to src/media: from the pictures that a decoder gives to ours. Failures throw as `file.fail` does.

#include <tuple>

#include "assets/image/image_header.hpp"
#include "core/image.hpp"
#include "media/libav/media_file.hpp"

namespace wavereel {

/// Refuses one that has no pixels, or too many.
void checkPictureSize(Size size, const MediaFile& file);

/// How a player turns or mirrors a picture of that file.
PixelOrder shownOrderOf(const AVFrame& picture, const MediaFile& file);

/// Resizes pictures and converts them to RGB, by their matrix, range and chroma tags. One without a matrix is BT.601.
/// The bytes are the same on every processor.
class RgbaConverter {
public:
    /// `filter` is one of swscale's, such as SWS_BILINEAR.
    explicit RgbaConverter(int filter) : filter_(filter) {}

    /// The result lasts until the next call.
    const AVFrame& convert(const AVFrame& picture, Size size, AVPixelFormat format, const MediaFile& file);

    Image imageOf(const AVFrame& picture, Size size, const MediaFile& file);

private:
    /// All that a scaler is made from.
    using Recipe = std::tuple<Size, int, AVColorSpace, AVColorRange, AVChromaLocation, Size, AVPixelFormat>;

    int filter_;
    Recipe recipe_;
    Av<SwsContext> scaler_;
    Av<AVFrame> result_;
};

}  // namespace wavereel
