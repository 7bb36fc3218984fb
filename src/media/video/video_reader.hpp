#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "assets/image/image_header.hpp"
#include "core/image.hpp"
#include "core/rational.hpp"
#include "media/picture/deep_image.hpp"

namespace wavereel {

/// Decodes a local video file from any tool, one frame at a time. Everything here throws InputError, with no location,
/// for a file that is unreadable, damaged or has no pictures.
class VideoReader {
public:
    explicit VideoReader(const std::filesystem::path& path);
    ~VideoReader();

    Size size() const;
    Rational fps() const;

    /// The next frame in the order of showing, with alpha if the file has it; empty after the last. YUV is converted
    /// as the file's tags say, and as BT.601 where it has none, which is how ffmpeg writes such files.
    std::optional<Image> next();

    /// That same frame with all of its bits; empty if it has no more than 8 a channel.
    DeepImage deep() const;

    /// How a player turns or mirrors that frame, which is given as it is stored.
    PixelOrder order() const;

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace wavereel
