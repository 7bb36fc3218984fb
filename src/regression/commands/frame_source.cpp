#include "regression/commands/frame_source.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <sstream>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "regression/commands/folder_walk.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

/// What `decodeImage` reads. GIF is not among them, since only the video reader sees all of its frames.
bool isStill(const fs::path& path) {
    constexpr std::array extensions{".png", ".jpg", ".jpeg", ".tga", ".bmp",  ".psd", ".ppm",
                                    ".pgm", ".pnm", ".hdr",  ".exr", ".webp", ".tif", ".tiff"};
    return std::ranges::count(extensions, lowercase(path.extension().string())) > 0;
}

bool isFrameFile(const fs::path& path) {
    constexpr std::array others{".gif", ".dpx"};
    return isStill(path) || std::ranges::count(others, lowercase(path.extension().string())) > 0;
}

/// An animated PNG has its animation control chunk, eight bytes long, before its first picture. A WebP has a flag.
bool isAnimated(std::string_view bytes) {
    using namespace std::string_view_literals;
    const ImageFormat format = imageFormatOf(bytes);
    if (format == ImageFormat::Webp) return bytes.size() > 20 && bytes.substr(12, 4) == "VP8X" && (bytes[20] & 2) != 0;
    if (format == ImageFormat::Png) return bytes.substr(0, bytes.find("IDAT")).find("\0\0\0\10acTL"sv) != bytes.npos;
    return format == ImageFormat::Gif;
}

/// `picture` is an Image or a DeepImage.
template <class Picture>
Picture upright(Picture picture, PixelOrder order) {
    reorder(picture.rgba, picture.size, order);
    return picture;
}

/// Whether the file may hold integers of more than 8 bits.
bool mayBeDeep(std::string_view bytes, ImageFormat format) {
    if (format == ImageFormat::Png) return bytes.at(24) == 16;
    if (format == ImageFormat::Psd) return bytes.at(23) == 16;
    if (format != ImageFormat::Pnm) return format == ImageFormat::Tiff;
    std::istringstream header{std::string(bytes.substr(2))};
    int number = 0;  // The third is the greatest value.
    for (int field = 0; field < 3; ++field) {
        while ((header >> std::ws).peek() == '#') header.ignore(std::ssize(bytes), '\n');
        header >> number;
    }
    return number > 255;
}

FullPicture decodeStill(std::string_view bytes, const fs::path& path, BitDepth depth) {
    FullPicture frame = decodeFullPicture(bytes, path.string(), depth);
    const ImageFormat format = imageFormatOf(bytes);
    if (depth == BitDepth::Full && frame.light.empty() && mayBeDeep(bytes, format)) {
        const std::unique_ptr<VideoReader> reader = openVideoFile(path);
        reader->next();
        frame.deep = upright(reader->deep(), exifOrder(bytes, format));
        // libav knows fewer variants, such as a TIFF that is stored turned, and must not decide on another picture.
        const auto agree = [](float fine, uint8_t level) {
            return std::abs(255 * std::clamp(fine, 0.0f, 1.0f) - level) < 2;
        };
        if (!frame.deep.rgba.empty() && !std::ranges::equal(frame.deep.rgba, frame.image.rgba, agree)) {
            throw InputError(fmt::format("cannot read every bit of \"{}\"; convert it to a 16-bit PNG", path.string()));
        }
    }
    return frame;
}

/// A key under which names sort as people count: every run of digits is padded to one length.
std::string countingOrder(const std::string& name) {
    constexpr size_t padded = 20;
    std::string key;
    for (size_t at = 0; at < name.size();) {
        const size_t digits = std::strspn(name.c_str() + at, "0123456789");
        if (digits > 0 && digits < padded) key.append(padded - digits, '0');
        key.append(name, at, std::max<size_t>(digits, 1));
        at += std::max<size_t>(digits, 1);
    }
    return key;
}

}  // namespace

FrameSource::FrameSource(const fs::path& path, BitDepth depth) : path_(path), depth_(depth) {
    if (std::error_code unknown; !fs::is_directory(path, unknown)) {
        open(path);
        if (video_) fps_ = video_->fps();
        return;
    }
    for (const fs::path& file : filesBelow(path)) {
        const std::string name = file.lexically_relative(path).string();
        if (isFrameFile(file)) files_.emplace_back(countingOrder(name), name);
    }
    if (files_.empty()) throw InputError(fmt::format("the folder \"{}\" holds no images", path.string()));
    std::ranges::sort(files_);
}

void FrameSource::open(const fs::path& file) {
    video_.reset();
    if (isStill(file)) {
        const std::string bytes = readFile(file, limits::assetFileBytes);
        if (!isAnimated(bytes)) still_ = SourceFrame{decodeStill(bytes, file, depth_)};
    }
    if (!still_) video_ = openVideoFile(file);
}

std::optional<SourceFrame> FrameSource::nextInFile() {
    if (!video_) return std::exchange(still_, std::nullopt);
    std::optional<Image> image = video_->next();
    if (!image) return std::nullopt;
    SourceFrame frame{{.image = upright(std::move(*image), video_->order())}};
    if (depth_ == BitDepth::Full) frame.picture.deep = upright(video_->deep(), video_->order());
    return frame;
}

std::optional<SourceFrame> FrameSource::next() {
    std::optional<SourceFrame> frame = nextInFile();
    while (!frame && opened_ < files_.size()) {
        open(path_ / files_[opened_++].second);
        frame = nextInFile();
    }
    if (frame && opened_ > 0) frame->file = files_[opened_ - 1].second;
    return frame;
}

}  // namespace wavereel
