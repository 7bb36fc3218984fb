#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/rational.hpp"

// How a job's frames are divided. Nothing here looks at the machine, which is why a video has the same bytes on any.
// A function that takes `frames` returns ranges that cover them exactly, in order.

namespace wavereel {

/// One of several processes that share a job.
struct Shard {
    int number = 1;  ///< From 1.
    int count = 1;
};

/// A scene's video. Segments shrink towards the end, so that parallel encoders finish together.
std::vector<FrameRange> taperedSegments(FrameRange frames);

/// A film's video. Segments break at every cut, and between two cuts they depend on the distance alone.
std::vector<FrameRange> segmentsBetweenCuts(FrameRange frames, std::span<const int64_t> cuts);

/// Runs of `length` frames, and a shorter one for the rest.
std::vector<FrameRange> fixedSegments(FrameRange frames, int64_t length);

/// As `fixedSegments`, but the last few are cut so that `shareOf` gives no shard two frames more than another.
std::vector<FrameRange> evenlySharedChunks(FrameRange frames, int64_t length, int shards);

/// The ranges that fall to a shard. Shards get nearly equal numbers of frames. `firstTurn` says which of them is
/// dealt to first, so that the short jobs of a batch do not all go to one.
std::vector<FrameRange> shareOf(std::span<const FrameRange> ranges, Shard shard, size_t firstTurn);

/// For each range, the number of the shard that it falls to.
std::vector<int> shardsOf(std::span<const FrameRange> ranges, int count, size_t firstTurn);

/// The longest come first, so that parallel encoders finish together. But the shortest leads them: while every encoder
/// is on a long segment, a stopped run has nothing to keep.
std::vector<FrameRange> inDrawingOrder(std::vector<FrameRange> segments);

int64_t countFrames(std::span<const FrameRange> ranges);

}  // namespace wavereel
