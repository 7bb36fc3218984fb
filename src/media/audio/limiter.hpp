#pragma once

// Private to src/media.

#include <optional>

#include "media/audio/block_window.hpp"

namespace wavereel {

/// Keeps a stream's samples within a ceiling, by turning both sides down smoothly around each peak that passes it.
/// Everywhere else they stay bit for bit. A sample has the same value wherever the stream began.
class Limiter {
public:
    /// What the stream must give, for these samples to be read.
    static SampleRange inputFor(SampleRange range);

    /// `read` gives the next samples of `inputFor` a range that begins at `firstSample`.
    Limiter(float ceiling, int64_t firstSample, BlockWindow::Read read);

    void read(std::span<StereoSample> samples);

    /// The highest peak so far, if one passed the ceiling.
    struct Excess {
        double decibels = 0;
        int64_t sample = 0;
    };
    std::optional<Excess> excess() const;

private:
    float gainAt(int block) const;

    float ceiling_;
    BlockWindow window_;
    int64_t position_;
    float gainAtStart_ = 1;  ///< Of the block that is playing.
    float gainAtEnd_ = 1;
    int blocksToWatch_;  ///< For so many more, a peak may be in the window.
    float highest_ = 0;
    int64_t highestAt_ = 0;
};

}  // namespace wavereel
