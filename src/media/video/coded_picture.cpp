#include "media/video/coded_picture.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include <glm/vec3.hpp>

extern "C" {
#include <libavutil/imgutils.h>
}

namespace wavereel {

namespace {

/// Reads an `Rgb` or `Rgba` frame. Beyond its edges, the nearest pixel repeats.
const uint8_t* nearestPixel(const FrameView& frame, int x, int y) {
    const size_t row = std::min(y, frame.size.height - 1);
    const size_t step = frame.format == PixelFormat::Rgba ? 4 : 3;
    return &frame.bytes[(row * frame.size.width + std::clamp(x, 0, frame.size.width - 1)) * step];
}

glm::vec3 rgbOf(const uint8_t* pixel) {
    return {pixel[0], pixel[1], pixel[2]};
}

/// Y, Cb and Cr on the 8-bit scale, unrounded, from R, G and B of 0 to 255 (ITU-R BT.709, items 3.2 to 3.4).
glm::vec3 limitedYuv(const glm::vec3& rgb) {
    const float luma = 0.2126f * rgb.r + 0.7152f * rgb.g + 0.0722f * rgb.b;
    return {16 + 219 / 255.0f * luma, 128 + 224 / 255.0f / 1.8556f * (rgb.b - luma),
            128 + 224 / 255.0f / 1.5748f * (rgb.r - luma)};
}

template <typename Sample>
void store(AVFrame& picture, int plane, int x, int y, float value) {
    auto* row = reinterpret_cast<Sample*>(picture.data[plane] + static_cast<ptrdiff_t>(y) * picture.linesize[plane]);
    row[x] = static_cast<Sample>(value + 0.5f);  // NOLINT(bugprone-incorrect-roundings): never negative.
}

/// From a frame of 16 bits.
void fillYuv444p10(FrameView source, AVFrame& picture) {
    const size_t pixelBytes = frameBytes({1, 1}, source.format);
    const uint8_t* next = source.bytes.data();
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x, next += pixelBytes) {
            std::array<uint16_t, 3> rgb{};
            std::memcpy(rgb.data(), next, sizeof(rgb));
            const glm::vec3 yuv = 4.0f * limitedYuv(255 / 65535.0f * glm::vec3(rgb[0], rgb[1], rgb[2]));
            for (int plane = 0; plane < 3; ++plane) store<uint16_t>(picture, plane, x, y, yuv[plane]);
            if (picture.data[3] == nullptr) continue;
            uint16_t alpha = 0;
            std::memcpy(&alpha, next + sizeof(rgb), sizeof(alpha));
            store<uint16_t>(picture, 3, x, y, 1023 / 65535.0f * alpha);
        }
    }
}

/// The picture's layout is the frame's own.
void copyRows(FrameView source, AVFrame& picture) {
    const auto rowBytes = static_cast<int>(frameBytes({picture.width, 1}, source.format));
    av_image_copy_plane(picture.data[0], picture.linesize[0], source.bytes.data(), rowBytes, rowBytes, picture.height);
}

/// The colour at the chroma site of the block whose top left pixel is (x, y): a 1 2 1 filter along both of its rows.
/// Alpha weights it too, or the colour of invisible pixels would draw a rim around what is visible.
glm::vec3 colorAtChromaSite(const FrameView& source, int x, int y) {
    glm::vec3 sum(0);
    float weights = 0;
    for (int down = 0; down <= 1; ++down) {
        for (int across = -1; across <= 1; ++across) {
            const uint8_t* pixel = nearestPixel(source, x + across, y + down);
            const float weight = (across == 0 ? 2.0f : 1.0f) * (pixel[3] + 1e-3f);
            sum += weight * rgbOf(pixel);
            weights += weight;
        }
    }
    return sum / weights;
}

void fillYuva420(FrameView source, AVFrame& picture) {
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const uint8_t* pixel = nearestPixel(source, x, y);
            store<uint8_t>(picture, 0, x, y, limitedYuv(rgbOf(pixel))[0]);
            store<uint8_t>(picture, 3, x, y, pixel[3]);
            if (x % 2 != 0 || y % 2 != 0) continue;
            const glm::vec3 yuv = limitedYuv(colorAtChromaSite(source, x, y));
            store<uint8_t>(picture, 1, x / 2, y / 2, yuv[1]);
            store<uint8_t>(picture, 2, x / 2, y / 2, yuv[2]);
        }
    }
}

/// Any order of 8-bit channels in one plane.
void fillPacked(FrameView source, AVFrame& picture) {
    const AVPixFmtDescriptor layout = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(picture.format));
    for (int y = 0; y < picture.height; ++y) {
        uint8_t* target = picture.data[0] + static_cast<ptrdiff_t>(y) * picture.linesize[0];
        for (int x = 0; x < picture.width; ++x, target += layout.comp[0].step) {
            const uint8_t* pixel = nearestPixel(source, x, y);
            for (int i = 0; i < layout.nb_components; ++i) target[layout.comp[i].offset] = pixel[i];
        }
    }
}

}  // namespace

Av<AVFrame> borrowPicture(const FrameView& frame) {
    const bool yuv = isYuv(frame.format);
    const Size size = yuv ? evenSize(frame.size) : frame.size;
    const AVPixelFormat planar = frame.format == PixelFormat::Yuv420p10 ? AV_PIX_FMT_YUV420P10 : AV_PIX_FMT_YUV420P;
    const AVPixelFormat format = yuv ? planar : AV_PIX_FMT_RGB24;

    Av<AVFrame> picture = ownAv(av_frame_alloc());
    picture->width = size.width;
    picture->height = size.height;
    picture->format = format;
    auto* pixels = const_cast<uint8_t*>(frame.bytes.data());
    checkAv(av_image_fill_arrays(picture->data, picture->linesize, pixels, format, size.width, size.height, 1),
            "laying out a picture");
    // libav copies a picture that has no buffer, so it gets one that frees nothing.
    const auto keep = [](void* /*opaque*/, uint8_t* /*data*/) {};
    picture->buf[0] = allocated(av_buffer_create(pixels, frame.bytes.size(), keep, nullptr, AV_BUFFER_FLAG_READONLY));
    return picture;
}

Av<AVFrame> convertPicture(const FrameView& frame, AVPixelFormat format) {
    const Size size = format == AV_PIX_FMT_YUVA420P ? evenSize(frame.size) : frame.size;
    Av<AVFrame> picture = makePicture(size.width, size.height, format);
    switch (format) {
        case AV_PIX_FMT_YUVA420P: fillYuva420(frame, *picture); break;
        case AV_PIX_FMT_YUV444P10:
        case AV_PIX_FMT_YUVA444P10: fillYuv444p10(frame, *picture); break;
        case AV_PIX_FMT_RGB48:
        case AV_PIX_FMT_RGBA64: copyRows(frame, *picture); break;
        default: fillPacked(frame, *picture);
    }
    return picture;
}

}  // namespace wavereel
