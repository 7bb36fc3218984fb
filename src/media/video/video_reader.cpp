#include "media/video/video_reader.hpp"

#include <fmt/format.h>

#include "media/video/decoded_picture.hpp"

namespace wavereel {

namespace {

class LibavReader final : public VideoReader {
public:
    explicit LibavReader(const std::filesystem::path& path)
        : file_(std::make_shared<OpenFile>(path), AVMEDIA_TYPE_VIDEO) {
        checkPictureSize(size(), file_);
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
        return converter_.imageOf(picture, size(), file_);
    }

    DeepImage deep() const override { return deepImageOf(file_.frame()); }

    PixelOrder order() const override { return shownOrderOf(file_.frame(), file_); }

private:
    MediaFile file_;
    RgbaConverter converter_{SWS_BILINEAR};
    int64_t frames_ = 0;
};

}  // namespace

std::unique_ptr<VideoReader> openVideoFile(const std::filesystem::path& path) {
    return std::make_unique<LibavReader>(path);
}

}  // namespace wavereel
