#include "regression/frame_source.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "assets/image_file.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "media/video_reader.hpp"
#include "regression/folder_walk.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

/// What `decodeImage` reads. GIF is not among them, since only the video reader sees all of its frames.
bool isStill(const fs::path& path) {
    constexpr std::array extensions{".png", ".jpg", ".jpeg", ".tga", ".bmp", ".psd", ".ppm", ".pgm", ".pnm", ".hdr"};
    return std::ranges::count(extensions, lowercase(path.extension().string())) > 0;
}

bool isFrameFile(const fs::path& path) {
    constexpr std::array others{".gif", ".webp", ".tif", ".tiff", ".exr", ".dpx"};
    return isStill(path) || std::ranges::count(others, lowercase(path.extension().string())) > 0;
}

/// An animated PNG has its animation control chunk, eight bytes long, before its first picture.
bool isAnimatedPng(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("\x89PNG") &&
           bytes.substr(0, bytes.find("IDAT")).find("\0\0\0\10acTL"sv) != std::string_view::npos;
}

class StillSource : public FrameSource {
public:
    explicit StillSource(Image image) : frame_({.image = std::move(image)}) {}

    std::optional<SourceFrame> next() override { return std::exchange(frame_, std::nullopt); }

private:
    std::optional<SourceFrame> frame_;
};

class VideoSource : public FrameSource {
public:
    explicit VideoSource(const fs::path& path) : reader_(path) {}

    std::optional<SourceFrame> next() override {
        std::optional<Image> image = reader_.next();
        if (!image) return std::nullopt;
        return SourceFrame{.image = std::move(*image)};
    }

    std::optional<Rational> fps() const override { return reader_.fps(); }

private:
    VideoReader reader_;
};

std::unique_ptr<FrameSource> openFileOfFrames(const fs::path& path) {
    if (isStill(path)) {
        const std::string bytes = readFile(path, limits::assetFileBytes);
        if (!isAnimatedPng(bytes)) return std::make_unique<StillSource>(decodeImage(bytes, path.string()));
    }
    return std::make_unique<VideoSource>(path);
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

class FolderSource : public FrameSource {
public:
    explicit FolderSource(const fs::path& folder) : folder_(folder) {
        for (const fs::path& file : filesBelow(folder)) {
            if (!isFrameFile(file)) continue;
            const std::string name = file.lexically_relative(folder).string();
            files_.emplace_back(countingOrder(name), name);
        }
        if (files_.empty()) throw InputError(fmt::format("the folder \"{}\" holds no images", folder.string()));
        std::ranges::sort(files_);
    }

    std::optional<SourceFrame> next() override {
        std::optional<SourceFrame> frame = current_ ? current_->next() : std::nullopt;
        while (!frame && opened_ < files_.size()) {
            current_ = openFileOfFrames(folder_ / files_[opened_++].second);
            frame = current_->next();
        }
        if (frame) frame->file = files_[opened_ - 1].second;
        return frame;
    }

private:
    fs::path folder_;
    std::vector<std::pair<std::string, std::string>> files_;  ///< Sorting key and name.
    size_t opened_ = 0;
    std::unique_ptr<FrameSource> current_;
};

}  // namespace

std::unique_ptr<FrameSource> openFrames(const fs::path& path) {
    std::error_code unknown;
    if (fs::is_directory(path, unknown)) return std::make_unique<FolderSource>(path);
    return openFileOfFrames(path);
}

}  // namespace wavereel
