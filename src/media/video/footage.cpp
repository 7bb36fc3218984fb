#include "media/video/footage.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "assets/image/image_file.hpp"
#include "assets/image/mipmaps.hpp"
#include "assets/image/resizing.hpp"
#include "core/machine.hpp"
#include "core/parallel.hpp"
#include "media/video/decoded_picture.hpp"
#include "media/video/frame_cursor.hpp"
#include "media/video/wide_color.hpp"

namespace wavereel {
namespace {

const AVPixFmtDescriptor& pixelLayoutOf(const AVFrame& picture) {
    return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(picture.format));
}

/// Pixels that are not square are stretched, never squeezed, so that none is lost.
glm::vec2 shownSizeOf(const AVFrame& picture, const MediaFile& file, PixelOrder order) {
    const auto shape = static_cast<float>(std::clamp(file.pixelShape(picture), 1.0 / 16, 16.0));
    const glm::vec2 size = glm::vec2(picture.width, picture.height) * glm::max(glm::vec2(shape, 1 / shape), 1.0f);
    return order.swapAxes ? glm::vec2(size.y, size.x) : size;
}

/// A new reference to a part of a picture, which is given as it is shown.
Av<AVFrame> partOfPicture(const AVFrame& picture, glm::vec4 crop, PixelOrder order) {
    if (order.swapAxes) crop = {crop.y, crop.x, crop.w, crop.z};
    if (order.mirrorX) crop.x = 1 - crop.x - crop.z;
    if (order.mirrorY) crop.y = 1 - crop.y - crop.w;
    // It starts on a sample of chroma, or its colours would shift.
    const auto margins = [](float start, float length, int whole, int chromaBits) {
        const auto pixels = [&](float part) { return static_cast<int>(std::lround(part * static_cast<float>(whole))); };
        const int kept = std::clamp(pixels(length), 1, whole);
        const int before = std::clamp(pixels(start), 0, whole - kept) >> chromaBits << chromaBits;
        return std::pair<size_t, size_t>(before, whole - kept - before);
    };
    const AVPixFmtDescriptor& layout = pixelLayoutOf(picture);
    Av<AVFrame> part = ownAv(av_frame_clone(&picture));
    std::tie(part->crop_left, part->crop_right) = margins(crop.x, crop.z, picture.width, layout.log2_chroma_w);
    std::tie(part->crop_top, part->crop_bottom) = margins(crop.y, crop.w, picture.height, layout.log2_chroma_h);
    checkAv(av_frame_apply_cropping(part.get(), AV_FRAME_CROP_UNALIGNED), "cropping a picture");
    return part;
}

/// The matrix that players take for a picture which names none.
AVColorSpace matrixOf(const AVFrame& picture) {
    if (picture.colorspace != AVCOL_SPC_UNSPECIFIED) return picture.colorspace;
    if (picture.color_primaries == AVCOL_PRI_BT2020) return AVCOL_SPC_BT2020_NCL;
    return picture.width >= 1280 || picture.height > 576 ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M;
}

/// The part of `room` that a picture fills which is `wider` times as wide for its height.
Size fittedBetweenBars(Size room, float wider) {
    if (std::abs(wider - 1) < 0.01f) return room;
    const auto scaled = [](int side, float factor) {
        return std::max(static_cast<int>(std::lround(static_cast<float>(side) * std::min(factor, 1.0f))), 1);
    };
    return {scaled(room.width, wider), scaled(room.height, 1 / wider)};
}

Image withBars(const Image& image, Size size, bool opaque) {
    Image whole(size);
    for (size_t alpha = 3; opaque && alpha < whole.rgba.size(); alpha += 4) whole.rgba[alpha] = 255;
    const int left = (size.width - image.size.width) / 2;
    const int top = (size.height - image.size.height) / 2;
    for (int y = 0; y < image.size.height; ++y)
        std::copy_n(image.at(0, y), 4 * image.size.width, whole.at(left, top + y));
    return whole;
}

}  // namespace

Footage::Footage(std::shared_ptr<const OpenFile> file)
    : file_(std::move(file)), index_(std::make_unique<FrameIndex>(file_)) {
    constexpr int64_t picturesInDecoder = 20;
    FrameCursor cursor(file_, *index_);
    const AVFrame& first = cursor.moveTo(0);
    checkPictureSize({first.width, first.height}, cursor.file());
    order_ = shownOrderOf(first, cursor.file());
    size_ = shownSizeOf(first, cursor.file(), order_);
    hasSound_ = cursor.file().hasSound();
    const int64_t bitsPerPixel = av_get_padded_bits_per_pixel(&pixelLayoutOf(first));
    readerBytes_ = int64_t{first.width} * first.height * picturesInDecoder * bitsPerPixel / 8;
}

Footage::~Footage() = default;

double Footage::seconds() const {
    return index_->seconds;
}

double Footage::rounding() const {
    // Matroska and FLV round to milliseconds, the first frame's time too. A coarser tick is the frame rate itself.
    return 1e-7 + (index_->tick <= 0.001 ? 0.9 * index_->tick : 0);
}

int64_t Footage::frameAt(double seconds) const {
    const std::vector<double>& times = index_->times;
    return std::max<int64_t>(std::ranges::upper_bound(times, seconds + rounding()) - times.begin() - 1, 0);
}

std::optional<double> Footage::soundStart() const {
    if (!hasSound_) return std::nullopt;
    MediaFile sound(file_, AVMEDIA_TYPE_AUDIO, MediaFile::Ending::Trust);
    double silence = 0;
    MediaFile::Read outcome = sound.read();
    for (; outcome == MediaFile::Read::Damaged; outcome = sound.read()) silence += sound.damagedSeconds();
    if (outcome == MediaFile::Read::End) return std::nullopt;
    const int64_t timestamp = sound.frame().pts;
    if (timestamp == AV_NOPTS_VALUE) return 0;
    return static_cast<double>(timestamp) * av_q2d(sound.stream().time_base) - silence - index_->origin;
}

void Footage::checkFrames(int64_t first, int64_t last) const {
    const size_t firstKey = index_->keyOf(first);
    const size_t keys = index_->keyOf(last) - firstKey + 1;
    const size_t runs = std::min<size_t>(keys, tasksAtOnce(thisMachine(), 1, readerBytes_));
    const auto startOf = [&](size_t run) {
        return run == runs ? last + 1 : std::max(first, index_->keys[firstKey + keys * run / runs].firstFrame);
    };
    forEachInParallel(runs, [&](size_t run) {
        FrameCursor cursor(file_, *index_);
        for (int64_t frame = startOf(run); frame < startOf(run + 1); ++frame) cursor.moveTo(frame);
    });
}

class FootageReader::Decoder {
public:
    Decoder(const Footage& footage, const glm::vec4& crop, Size size)
        : footage_(footage), crop_(crop), size_(size), cursor_(footage.file_, *footage.index_) {}

    Texture read(int64_t frame) {
        const AVFrame& picture = cursor_.moveTo(frame);
        const PixelOrder order = footage_.order_;
        checkPictureSize({picture.width, picture.height}, cursor_.file());
        const glm::vec2 growth = shownSizeOf(picture, cursor_.file(), order) / footage_.size_;
        const Size inner = fittedBetweenBars(size_, growth.x / growth.y);

        const Av<AVFrame> part = partOfPicture(picture, crop_, order);
        part->colorspace = matrixOf(picture);
        Texture texture = resizedPart(*part, order.swapAxes ? Size{inner.height, inner.width} : inner);
        reorder(texture.image.rgba, texture.image.size, order);
        if (inner != size_) texture.image = withBars(texture.image, size_, texture.opaque);
        return texture;
    }

    const FrameCursor& cursor() const { return cursor_; }

private:
    Texture resizedPart(const AVFrame& part, Size size) {
        Texture texture{.name = footage_.file_->path().string(), .chains = std::make_shared<MipChains>()};
        if ((pixelLayoutOf(part).flags & AV_PIX_FMT_FLAG_ALPHA) != 0) {
            texture.image = converted(unscaled_, part, {part.width, part.height});
            texture.opaque = everyAlphaIs(texture.image, 255);
            // swscale would mix in the colours of pixels that do not show.
            if (!texture.opaque && texture.image.size != size) texture.image = shrunkTo(texture.image, size);
        }
        if (texture.image.size != size) texture.image = converted(scaled_, part, size);
        return texture;
    }

    Image converted(RgbaConverter& converter, const AVFrame& part, Size size) const {
        // To shrink much further swscale takes two steps, and forgets the matrix in the second.
        constexpr int mostShrinking = 16;
        const Size step{std::max(size.width, part.width / mostShrinking),
                        std::max(size.height, part.height / mostShrinking)};
        Image image = hasWideColor(part)
                          ? srgbOfWideColor(converter.convert(part, step, AV_PIX_FMT_RGBA64, cursor_.file()), part)
                          : converter.imageOf(part, step, cursor_.file());
        if (step != size) image = shrunkTo(image, size);
        return image;
    }

    const Footage& footage_;
    glm::vec4 crop_;
    Size size_;
    FrameCursor cursor_;
    RgbaConverter scaled_{SWS_BICUBIC};
    RgbaConverter unscaled_{SWS_BICUBIC};
};

FootageReader::FootageReader(const Footage& footage, const glm::vec4& crop, Size size)
    : decoder_(std::make_unique<Decoder>(footage, crop, size)) {}

FootageReader::~FootageReader() = default;

std::shared_ptr<const Texture> FootageReader::read(int64_t frame) {
    if (frame != position_) texture_ = std::make_shared<const Texture>(decoder_->read(frame));
    position_ = frame;
    return texture_;
}

int64_t FootageReader::packetsDecoded() const {
    return decoder_->cursor().packetsDecoded();
}

}  // namespace wavereel
