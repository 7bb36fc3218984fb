#include "media/picture/deep_image.hpp"

#include <bit>

#include "media/libav/libav.hpp"

namespace wavereel {
namespace {

/// A component's stored number is `zero` at 0, and `range` more at 1.
struct ComponentScale {
    float zero = 0;
    float range = 1;
};

ComponentScale scaleOf(int depth, bool limited, bool chroma) {
    const auto step = static_cast<float>(uint64_t{1} << depth) / 256;
    if (limited) return {(chroma ? 128.0f : 16.0f) * step, (chroma ? 224.0f : 219.0f) * step};
    return {chroma ? 128 * step : 0, 256 * step - 1};
}

/// Fills one channel. Each sample of a subsampled component is repeated.
void readComponent(const AVFrame& picture, const AVPixFmtDescriptor& layout, int component, bool yuv, float* channel) {
    const bool chroma = yuv && (component == 1 || component == 2);
    const int across = chroma ? layout.log2_chroma_w : 0;
    const int down = chroma ? layout.log2_chroma_h : 0;
    const int depth = layout.comp[component].depth;
    const bool floats = (layout.flags & AV_PIX_FMT_FLAG_FLOAT) != 0 && depth == 32;
    const auto [zero, range] = scaleOf(depth, yuv && component < 3 && picture.color_range != AVCOL_RANGE_JPEG, chroma);

    const uint8_t* planes[] = {picture.data[0], picture.data[1], picture.data[2], picture.data[3]};
    std::vector<uint32_t> row(AV_CEIL_RSHIFT(picture.width, across));
    for (int y = 0; y < picture.height; ++y) {
        av_read_image_line2(row.data(), planes, picture.linesize, &layout, 0, y >> down, component,
                            static_cast<int>(row.size()), 0, sizeof(uint32_t));
        for (int x = 0; x < picture.width; ++x, channel += 4) {
            const uint32_t stored = row[x >> across];
            *channel = floats ? std::bit_cast<float>(stored) : (static_cast<float>(stored) - zero) / range;
        }
    }
}

void convertFromYuv(std::vector<float>& pixels, int colorSpace) {
    // swscale's are 16.16 fixed-point numbers, for chroma that spans 224 of 255.
    const auto weight = [matrix = sws_getCoefficients(colorSpace)](int index) {
        return static_cast<float>(matrix[index]) / 65536 * 224 / 255;
    };
    for (size_t at = 0; at < pixels.size(); at += 4) {
        const float luma = pixels[at];
        const float cb = pixels[at + 1];
        const float cr = pixels[at + 2];
        pixels[at] = luma + weight(0) * cr;
        pixels[at + 1] = luma - weight(2) * cb - weight(3) * cr;
        pixels[at + 2] = luma + weight(1) * cb;
    }
}

}  // namespace

DeepImage deepImageOf(const AVFrame& picture) {
    const AVPixFmtDescriptor& layout = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(picture.format));
    if (layout.comp[0].depth <= 8) return {};
    const Size size{picture.width, picture.height};
    DeepImage image{size, std::vector<float>(size.area() * 4, 1)};

    const bool grey = layout.nb_components < 3;
    const bool yuv = !grey && (layout.flags & AV_PIX_FMT_FLAG_RGB) == 0;
    for (int channel = 0; channel < 3; ++channel) {
        readComponent(picture, layout, grey ? 0 : channel, yuv, &image.rgba[channel]);
    }
    if ((layout.flags & AV_PIX_FMT_FLAG_ALPHA) != 0) {
        readComponent(picture, layout, layout.nb_components - 1, yuv, &image.rgba[3]);
    }
    if (yuv) convertFromYuv(image.rgba, picture.colorspace);
    return image;
}

}  // namespace wavereel
