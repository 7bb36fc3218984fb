#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "media/tracks.hpp"
#include "media/video/video_settings.hpp"

namespace wavereel {

class Soundtrack;

struct JoinRequest {
    std::vector<std::filesystem::path> segments;  ///< In order; at least one.
    VideoSettings settings;
    int64_t firstFrame = 0;  ///< The first frame's number on the tracks' clock. They are cut to the frames joined.
    VideoTracks tracks;      ///< A GIF holds none.
    std::shared_ptr<Soundtrack> sound;  ///< From `startSound`, if it was begun ahead. It serves one join.
    std::filesystem::path output;
    std::filesystem::path scratch;  ///< As `AtomicFile` takes it.

    std::function<void()> checkpoint = [] {};  ///< Called often. What it throws stops the join and passes through.
};

/// Begins to encode the sound for a request whose segments will hold so many frames. Null if it has none.
std::shared_ptr<Soundtrack> startSound(const JoinRequest& request, int64_t frames);

/// Writes the finished video, which appears under its name only when whole. It needs no device and, but for a GIF,
/// encodes no picture again. The same request gives the same bytes. Returns notes on the sound, for the user.
/// Throws MachineError for a full disk or a damaged segment, and InputError for an audio file that cannot be read.
std::vector<std::string> joinSegments(const JoinRequest& request);

}  // namespace wavereel
