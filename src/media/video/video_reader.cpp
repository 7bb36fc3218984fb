#include "media/video/video_reader.hpp"

#include <array>
#include <cstring>
#include <tuple>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "media/libav/media_file.hpp"
#include "media/libav/versions.hpp"

extern "C" {
#include <libavutil/imgutils.h>
}

namespace wavereel {

namespace {

/// All of a picture's properties that its conversion to RGBA depends on.
auto conversionKey(const AVFrame& picture) {
    return std::tuple(picture.format, picture.colorspace, picture.color_range, picture.chroma_location);
}

Av<SwsContext> makeRgbaScaler(const AVFrame& picture) {
    Av<SwsContext> scaler = ownAv(sws_alloc_context());
    const auto set = [&](const char* name, int value) { checkAv(av_opt_set_int(scaler.get(), name, value, 0), name); };
    set("srcw", picture.width);
    set("dstw", picture.width);
    set("srch", picture.height);
    set("dsth", picture.height);
    set("src_format", picture.format);
    set("dst_format", AV_PIX_FMT_RGBA);
    // The quicker paths are a few levels off, and differ from one processor to the next.
    set("sws_flags", SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_BITEXACT);
    set("src_range", picture.color_range == AVCOL_RANGE_JPEG ? 1 : 0);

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
    const int fullRange = picture.color_range == AVCOL_RANGE_JPEG ? 1 : 0;
    sws_setColorspaceDetails(scaler.get(), matrix, fullRange, matrix, 1, 0, 1 << 16, 1 << 16);
    return scaler;
}

/// A frame's own display matrix, or else its stream's; null for none.
const uint8_t* displayMatrixOf(const AVFrame& picture, const AVStream& stream) {
    if (const AVFrameSideData* own = av_frame_get_side_data(&picture, AV_FRAME_DATA_DISPLAYMATRIX)) return own->data;
    return sideDataOf(stream, AV_PKT_DATA_DISPLAYMATRIX);
}

class LibavReader final : public VideoReader {
public:
    explicit LibavReader(const std::filesystem::path& path)
        : file_(std::make_shared<OpenFile>(path), AVMEDIA_TYPE_VIDEO) {
        const Size whole = size();
        if (whole.area() == 0) file_.fail("it is damaged, or not what its name says");
        if (whole.area() > limits::picturePixels) {
            file_.fail(fmt::format("it has {}x{} pixels, and the limit is {} in all", whole.width, whole.height,
                                   limits::picturePixels));
        }
    }

    Size size() const { return {file_.stream().codecpar->width, file_.stream().codecpar->height}; }

    Rational fps() const override {
        const AVRational rate = file_.frameRate();
        return rate.num > 0 && rate.den > 0 ? Rational{rate.num, rate.den} : Rational{};
    }

    std::optional<Image> next() override {
        const MediaFile::Read outcome = file_.read();
        if (outcome == MediaFile::Read::End && frames_ > 0) return std::nullopt;
        if (outcome == MediaFile::Read::End) file_.fail("it is cut short before its first picture");

        const AVFrame& picture = file_.frame();
        if (outcome == MediaFile::Read::Damaged || picture.decode_error_flags != 0) {
            file_.fail(fmt::format("it is damaged or cut short near frame {}", frames_));
        }
        if (Size{picture.width, picture.height} != size()) {
            file_.fail(fmt::format("its size changes at frame {}", frames_));
        }
        ++frames_;
        return toImage(picture);
    }

    DeepImage deep() const override { return deepImageOf(file_.frame()); }

    PixelOrder order() const override {
        const uint8_t* stored = displayMatrixOf(file_.frame(), file_.stream());
        if (stored == nullptr) return {};
        // The stored pixel (x, y) is shown at (a x + c y, b x + d y).
        std::array<int32_t, 5> matrix{};
        std::memcpy(matrix.data(), stored, sizeof(matrix));
        const auto [a, b, u, c, d] = matrix;
        if (b == 0 && c == 0) return {.mirrorX = a < 0, .mirrorY = d < 0};
        if (a != 0 || d != 0) file_.fail("its rotation flag is not a multiple of 90 degrees");
        return {.swapAxes = true, .mirrorX = b < 0, .mirrorY = c < 0};
    }

private:
    Image toImage(const AVFrame& picture) {
        if (!scaler_ || scalerKey_ != conversionKey(picture)) {
            scaler_ = makeRgbaScaler(picture);
            if (!scaler_) file_.fail("libav cannot convert its pixels to RGB");
            scalerKey_ = conversionKey(picture);
            rgba_ = makePicture(picture.width, picture.height, AV_PIX_FMT_RGBA);
        }
        // swscale may write past the end of a row, so it gets padded ones.
        checkAv(
            sws_scale(scaler_.get(), picture.data, picture.linesize, 0, picture.height, rgba_->data, rgba_->linesize),
            "converting a picture to RGB");
        Image image(size());
        const int rowBytes = 4 * picture.width;
        av_image_copy_plane(image.rgba.data(), rowBytes, rgba_->data[0], rgba_->linesize[0], rowBytes, picture.height);
        return image;
    }

    MediaFile file_;
    Av<SwsContext> scaler_;
    decltype(conversionKey(std::declval<AVFrame>())) scalerKey_;
    Av<AVFrame> rgba_;
    int64_t frames_ = 0;
};

}  // namespace

std::unique_ptr<VideoReader> openVideoFile(const std::filesystem::path& path) {
    return std::make_unique<LibavReader>(path);
}

}  // namespace wavereel
