#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/rational.hpp"

namespace wavereel {

/// Every `step`th frame from `first`, up to `last`.
struct FrameRun {
    int64_t first = 0;
    int64_t last = 0;
    int64_t step = 1;

    int64_t count() const { return (last - first) / step + 1; }
    bool contains(int64_t frame) const { return frame >= first && frame <= last && (frame - first) % step == 0; }
    bool operator==(const FrameRun&) const = default;
};

/// Some frames, each once and in rising order. Its cost follows the number of its runs, not their lengths.
class FrameList {
public:
    FrameList() : FrameList(FrameRange{0, 0}) {}
    explicit FrameList(FrameRange frames);

    /// The frames that are in any of the runs, of which there is at least one. Runs whose frames alternate come apart,
    /// and InputError is thrown if that makes too many.
    explicit FrameList(std::span<const FrameRun> runs);

    int64_t count() const { return firstIndices_.back() + runs_.back().count(); }

    /// From the first frame to the last.
    FrameRange span() const { return {runs_.front().first, runs_.back().last}; }
    bool hasGaps() const { return count() < span().count(); }

    /// `index` is from 0 to `count() - 1`.
    int64_t operator[](int64_t index) const;
    bool contains(int64_t frame) const;

    /// The stretches without a gap, or only `span()` if there are more than about `most`.
    std::vector<FrameRange> coveringRanges(size_t most) const;

private:
    std::vector<FrameRun> runs_;         ///< Each ends on a frame of its own, before the next begins.
    std::vector<int64_t> firstIndices_;  ///< How many frames come before each.
};

}  // namespace wavereel
