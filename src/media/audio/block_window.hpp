#pragma once

// Private to src/media.

#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "media/audio/audio_mixer.hpp"

namespace wavereel {

/// Reads a stream in blocks, and knows the level of those around the one that is playing. Blocks are counted from
/// sample 0, so what is worked out from those levels is the same wherever the reading began.
class BlockWindow {
public:
    struct Shape {
        int samples = 0;  ///< In a block.
        int behind = 0;   ///< Blocks.
        int ahead = 0;

        /// What the stream must give, for these samples to be read.
        SampleRange around(SampleRange range) const;
    };
    using Read = std::function<void(std::span<StereoSample>)>;
    using Measure = float (*)(std::span<const StereoSample>);

    /// `read` gives the stream's next samples, from the start of `shape.around` a range that begins at `firstSample`.
    BlockWindow(Shape shape, int64_t firstSample, Read read, Measure measure);

    /// Some samples in a row, all of one block.
    struct Run {
        std::span<const StereoSample> samples;  ///< They last until the next call.
        int first = 0;                          ///< Its place in the block.
        bool isNewBlock = false;
    };

    /// At least one sample, and at most so many.
    Run next(size_t most);

    /// Of the block that lies so many after the one of the last run.
    float level(int offset) const { return levels_[shape_.behind + offset]; }

private:
    void readBlock();

    Shape shape_;
    Read read_;
    Measure measure_;
    int place_;
    std::deque<float> levels_;
    std::deque<std::vector<StereoSample>> blocks_;  ///< The playing one, and those ahead.
};

}  // namespace wavereel
