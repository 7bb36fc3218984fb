#include "media/video/decoded_picture.hpp"

#include <array>
#include <cstring>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "media/libav/versions.hpp"

extern "C" {
#include <libavutil/imgutils.h>
}

namespace wavereel {
namespace {

Av<SwsContext> makeRgbaScaler(const AVFrame& picture, Size size, AVPixelFormat format, int filter) {
    Av<SwsContext> scaler = ownAv(sws_alloc_context());
    const auto set = [&](const char* name, int value) { checkAv(av_opt_set_int(scaler.get(), name, value, 0), name); };
    const int fullRange = picture.color_range == AVCOL_RANGE_JPEG ? 1 : 0;
    set("srcw", picture.width);
    set("dstw", size.width);
    set("srch", picture.height);
    set("dsth", size.height);
    set("src_format", picture.format);
    set("dst_format", format);
    // The quicker paths are a few levels off, and differ from one processor to the next.
    set("sws_flags", filter | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP | SWS_BITEXACT);
    set("src_range", fullRange);

    const AVPixFmtDescriptor& layout = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(picture.format));
    int across = 0;
    int down = 0;
    if (chromaPosition(&across, &down, picture.chroma_location) >= 0) {
        if (layout.log2_chroma_w > 0) set("src_h_chr_pos", across);
        if (layout.log2_chroma_h > 0) set("src_v_chr_pos", down);
    }
    if (sws_init_context(scaler.get(), nullptr, nullptr) < 0) return nullptr;

    // swscale reads no tags by itself. It takes BT.601 for a matrix that it does not know.
    const int* matrix = sws_getCoefficients(picture.colorspace);
    sws_setColorspaceDetails(scaler.get(), matrix, fullRange, matrix, 1, 0, 1 << 16, 1 << 16);
    return scaler;
}

/// A frame's own display matrix, or else its stream's; null for none.
const uint8_t* displayMatrixOf(const AVFrame& picture, const AVStream& stream) {
    if (const AVFrameSideData* own = av_frame_get_side_data(&picture, AV_FRAME_DATA_DISPLAYMATRIX)) return own->data;
    return sideDataOf(stream, AV_PKT_DATA_DISPLAYMATRIX);
}

}  // namespace

void checkPictureSize(Size size, const MediaFile& file) {
    if (size.area() == 0) file.fail("it is damaged, or not what its name says");
    if (size.area() > limits::picturePixels) {
        file.fail(fmt::format("it has {}x{} pixels, and the limit is {} in all", size.width, size.height,
                              limits::picturePixels));
    }
}

PixelOrder shownOrderOf(const AVFrame& picture, const MediaFile& file) {
    const uint8_t* stored = displayMatrixOf(picture, file.stream());
    if (stored == nullptr) return {};
    // The stored pixel (x, y) is shown at (a x + c y, b x + d y).
    std::array<int32_t, 5> matrix{};
    std::memcpy(matrix.data(), stored, sizeof(matrix));
    const auto [a, b, u, c, d] = matrix;
    if (b == 0 && c == 0) return {.mirrorX = a < 0, .mirrorY = d < 0};
    if (a != 0 || d != 0) file.fail("its rotation flag is not a multiple of 90 degrees");
    return {.swapAxes = true, .mirrorX = b < 0, .mirrorY = c < 0};
}

const AVFrame& RgbaConverter::convert(const AVFrame& picture, Size size, AVPixelFormat format, const MediaFile& file) {
    const Recipe recipe{Size{picture.width, picture.height},
                        picture.format,
                        picture.colorspace,
                        picture.color_range,
                        picture.chroma_location,
                        size,
                        format};
    if (!scaler_ || recipe != recipe_) {
        scaler_ = makeRgbaScaler(picture, size, format, filter_);
        if (!scaler_) file.fail("libav cannot convert its pixels to RGB");
        recipe_ = recipe;
        // swscale may write past the end of a row, so it gets padded ones.
        result_ = makePicture(size.width, size.height, format);
    }
    checkAv(
        sws_scale(scaler_.get(), picture.data, picture.linesize, 0, picture.height, result_->data, result_->linesize),
        "converting a picture to RGB");
    return *result_;
}

Image RgbaConverter::imageOf(const AVFrame& picture, Size size, const MediaFile& file) {
    const AVFrame& rgba = convert(picture, size, AV_PIX_FMT_RGBA, file);
    Image image(size);
    const int rowBytes = 4 * size.width;
    av_image_copy_plane(image.rgba.data(), rowBytes, rgba.data[0], rgba.linesize[0], rowBytes, size.height);
    return image;
}

}  // namespace wavereel
