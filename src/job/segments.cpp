#include "job/segments.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

namespace wavereel {
namespace {

// Each segment begins with a key frame, so short ones cost size; long ones leave cores idle at the end.
constexpr int64_t longestSegment = 240;  // About x264's own distance between key frames, 250.
constexpr int64_t shortestSegment = 32;
constexpr int64_t taper = 8;  // A segment takes this part of what is left: guided self-scheduling.
constexpr int64_t longestFilmSegment = 120;

void appendEvenly(std::vector<FrameRange>& segments, FrameRange frames, int64_t parts) {
    for (int64_t part = 0; part < parts; ++part) {
        segments.push_back(
            {frames.first + frames.count() * part / parts, frames.first + frames.count() * (part + 1) / parts - 1});
    }
}

}  // namespace

std::vector<FrameRange> taperedSegments(FrameRange frames) {
    std::vector<FrameRange> segments;
    while (frames.count() / taper > shortestSegment) {
        const int64_t length = std::min(frames.count() / taper, longestSegment);
        segments.push_back({frames.first, frames.first + length - 1});
        frames.first += length;
    }
    appendEvenly(segments, frames, std::max<int64_t>(1, frames.count() / shortestSegment));
    return segments;
}

std::vector<FrameRange> segmentsBetweenCuts(FrameRange frames, std::span<const int64_t> cuts) {
    std::vector<FrameRange> segments;
    const auto appendUpTo = [&](int64_t end) {
        const FrameRange shot{frames.first, end - 1};
        appendEvenly(segments, shot, (shot.count() + longestFilmSegment - 1) / longestFilmSegment);
        frames.first = end;
    };
    for (const int64_t cut : cuts) {
        if (cut > frames.first && cut <= frames.last) appendUpTo(cut);
    }
    appendUpTo(frames.last + 1);
    return segments;
}

std::vector<FrameRange> fixedSegments(FrameRange frames, int64_t length) {
    std::vector<FrameRange> segments;
    for (int64_t first = frames.first; first <= frames.last; first += length) {
        segments.push_back({first, std::min(first + length - 1, frames.last)});
    }
    return segments;
}

std::vector<FrameRange> evenlySharedChunks(FrameRange frames, int64_t length, int shards) {
    const int64_t rest = frames.count() % (length * shards);
    std::vector<FrameRange> chunks = fixedSegments({frames.first, frames.last - rest}, length);
    appendEvenly(chunks, {frames.last - rest + 1, frames.last}, std::min<int64_t>(rest, shards));
    return chunks;
}

std::vector<FrameRange> shareOf(std::span<const FrameRange> ranges, Shard shard, size_t firstTurn) {
    const std::vector<int> numbers = shardsOf(ranges, shard.count, firstTurn);
    std::vector<FrameRange> share;
    for (size_t index = 0; index < ranges.size(); ++index) {
        if (numbers[index] == shard.number) share.push_back(ranges[index]);
    }
    return share;
}

std::vector<int> shardsOf(std::span<const FrameRange> ranges, int count, size_t firstTurn) {
    // Each range goes to the shard that has the fewest frames so far, and among equals to the next in turn.
    using Load = std::pair<int64_t, size_t>;
    std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
    const auto shards = static_cast<size_t>(count);
    for (size_t turn = 0; turn < std::min(shards, ranges.size()); ++turn) loads.emplace(0, turn);

    std::vector<int> numbers;
    numbers.reserve(ranges.size());
    for (const FrameRange& range : ranges) {
        const auto [frames, turn] = loads.top();
        loads.pop();
        loads.emplace(frames + range.count(), turn);
        numbers.push_back(static_cast<int>((firstTurn + turn) % shards) + 1);
    }
    return numbers;
}

std::vector<FrameRange> inDrawingOrder(std::vector<FrameRange> segments) {
    std::ranges::stable_sort(segments, std::greater(), &FrameRange::count);
    const auto shortest = std::ranges::min_element(segments, {}, &FrameRange::count);
    if (shortest != segments.end()) std::rotate(segments.begin(), shortest, shortest + 1);
    return segments;
}

int64_t countFrames(std::span<const FrameRange> ranges) {
    int64_t frames = 0;
    for (const FrameRange& range : ranges) frames += range.count();
    return frames;
}

}  // namespace wavereel
