#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "job/outputs/destination.hpp"
#include "job/outputs/parts_folder.hpp"

// A segment's name alone decides whether it is reused. Its note is there to tell why one is not.

namespace wavereel {

struct SegmentNote {
    FrameRange frames;
    int shards = 1;       ///< How many shared the job.
    std::string content;  ///< `Reel::contentHash`.
};

/// It begins as `recordOf(device)`.
std::string segmentNoteText(const DestinationContext& run, FrameRange frames, const DeviceInfo& device);
std::optional<SegmentNote> parseSegmentNote(const std::string& text);

/// For `--join`: throws an InputError that says, of each of the job's segments that cannot be reused, what lies in the
/// folder in its place and which shard should have drawn it. `lacking` are those, in order; there is at least one.
[[noreturn]] void refuseIncompleteVideo(const DestinationContext& run, std::span<const FrameRange> lacking,
                                        const PartsFolder& parts,
                                        const std::function<std::filesystem::path(FrameRange)>& pathOf);

}  // namespace wavereel
