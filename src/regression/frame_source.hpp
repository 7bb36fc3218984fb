#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "core/image.hpp"
#include "core/rational.hpp"
#include "media/deep_image.hpp"

namespace wavereel {

enum class BitDepth { Eight, Full };

/// A picture as it is shown: turned as its file says.
struct SourceFrame {
    Image image;
    DeepImage deep;    ///< With `BitDepth::Full`, if it has more bits than `image` holds; otherwise empty.
    std::string file;  ///< Its name in a folder of frames; otherwise empty.
};

/// The pictures of an image, a video or a folder, in order. Everything here throws InputError.
class FrameSource {
public:
    virtual ~FrameSource() = default;

    /// Empty after the last frame.
    virtual std::optional<SourceFrame> next() = 0;

    /// Only a video has one.
    virtual std::optional<Rational> fps() const { return std::nullopt; }
};

/// A folder's frames are the images in and below it, ordered by name with numbers read as numbers, so that `9.png`
/// comes before `10.png`. Hidden files are left out, and a folder without images is an error.
std::unique_ptr<FrameSource> openFrames(const std::filesystem::path& path, BitDepth depth);

}  // namespace wavereel
