#pragma once

// Private to src/media: the streams that the joiner weaves in between the pictures.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <vector>

#include "media/container/muxer.hpp"
#include "media/tracks.hpp"

namespace wavereel {

/// The part of the tracks' clock that a video shows, in seconds.
struct TimeWindow {
    double from = 0;
    double to = 0;

    /// From the window's start to a time, which is first moved into the window.
    int64_t millisecondsTo(double time) const { return std::llround(1000 * (std::clamp(time, from, to) - from)); }
};

/// Making one adds its stream to the muxer, which must outlive it.
class SideTrack {
public:
    virtual ~SideTrack() = default;

    /// The most that its packets add to the index of an MP4 or MOV file, beyond one chunk for each `writeUntil`.
    virtual int64_t indexBytes() const = 0;

    /// Writes what begins up to that many seconds into the video. Infinity finishes the track.
    virtual void writeUntil(double seconds) = 0;
};

/// What a chunk, a run of one track's packets, takes in the index: its offset and its number of packets.
constexpr int64_t chunkIndexBytes = 8 + 12;

/// Null if no cue falls in the window.
std::unique_ptr<SideTrack> makeSubtitleTrack(Muxer& muxer, Container container, const SubtitleTrack& subtitles,
                                             TimeWindow window);

}  // namespace wavereel
