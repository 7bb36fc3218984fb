#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace wavereel {

/// What a frame of a sequence says of itself. So the frames are the record of what is finished, what is stale and
/// what is ours.
struct FrameStamp {
    int64_t frame = 0;
    std::string content;  ///< `Reel::contentHash`, which another build shares.
    std::string key;      ///< `pictureKey`, which it does not.
    std::string device;
};

/// The note for `encodeSealedPng`.
std::string stampText(const FrameStamp& stamp);

/// Empty unless we wrote the file as this frame, and nobody has changed it since.
std::optional<FrameStamp> readStamp(const std::filesystem::path& file, int64_t frame);

/// Reads only the file's end, and so may miss an edit.
std::optional<FrameStamp> peekStamp(const std::filesystem::path& file, int64_t frame);

}  // namespace wavereel
