#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "core/hash.hpp"

namespace wavereel {

struct Job;  // job/job.hpp

/// What a frame of a sequence says of itself. So the frames are the record of what is finished, what is stale and
/// what is ours.
struct FrameStamp {
    int64_t frame = 0;
    std::string content;  ///< `frameContent`, which another build shares.
    std::string key;      ///< `pictureKey`, which it does not.
    std::string device;
};

/// Of what a frame of a loaded sequence shows, and of how its file stores that.
Hash frameContent(const Job& job, int64_t frame);

/// The note for `encodeSealedPicture`.
std::string stampText(const FrameStamp& stamp);

/// Empty unless we wrote the file as this frame, and nobody has changed it since.
std::optional<FrameStamp> readStamp(const std::filesystem::path& file, int64_t frame);

/// Reads only the file's ends, and so may miss an edit.
std::optional<FrameStamp> peekStamp(const std::filesystem::path& file, int64_t frame);

}  // namespace wavereel
