#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "media/video/video_reader.hpp"
#include "regression/comparison/full_picture.hpp"

namespace wavereel {

/// A picture as it is shown: turned as its file says.
struct SourceFrame {
    FullPicture picture;
    std::string file;  ///< Its name in a folder of frames; otherwise empty.
};

/// The pictures of an image, a video or a folder, in order. Everything here throws InputError.
class FrameSource {
public:
    /// A folder's frames are the images in and below it, ordered by name with numbers read as numbers, so that `9.png`
    /// comes before `10.png`. Hidden files are left out, and a folder without images is an error.
    FrameSource(const std::filesystem::path& path, BitDepth depth);

    /// Empty after the last frame.
    std::optional<SourceFrame> next();
    /// Only a video has one.
    std::optional<Rational> fps() const { return fps_; }

private:
    void open(const std::filesystem::path& file);
    std::optional<SourceFrame> nextInFile();

    std::filesystem::path path_;
    BitDepth depth_;
    std::optional<Rational> fps_;
    std::vector<std::pair<std::string, std::string>> files_;  ///< Of a folder: sorting key and name.
    size_t opened_ = 0;
    std::optional<SourceFrame> still_;  ///< The open file is this, until it is taken, or else a video.
    std::unique_ptr<VideoReader> video_;
};

}  // namespace wavereel
