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
    virtual ~VideoReader() = default;

    virtual Rational fps() const = 0;

    /// The next frame in the order of showing, with alpha if the file has it; empty after the last. YUV is converted
    /// as the file's tags say, and as BT.601 where it has none, which is how ffmpeg writes such files.
    virtual std::optional<Image> next() = 0;

    /// That same frame with all of its bits; empty if it has no more than 8 a channel.
    virtual DeepImage deep() const = 0;

    /// How a player turns or mirrors that frame, which is given as it is stored.
    virtual PixelOrder order() const = 0;
};

std::unique_ptr<VideoReader> openVideoFile(const std::filesystem::path& path);

}  // namespace wavereel
