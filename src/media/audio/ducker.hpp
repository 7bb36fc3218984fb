#pragma once

// Private to src/media.

#include <optional>

#include "media/audio/block_window.hpp"

namespace wavereel {

/// Sums clips, and turns those with a `duck` down while the others are heard. They are down before the first word,
/// and stay down through a short pause. A sample has the same value wherever the stream began.
class Ducker {
public:
    Ducker(const std::vector<AudioClip>& clips, SampleRange range);
    Ducker(const Ducker&) = delete;
    Ducker& operator=(const Ducker&) = delete;

    /// As `AudioMixer::mix`.
    void mix(std::span<StereoSample> samples);

private:
    float depthAt(int block) const;

    AudioMixer speech_;
    AudioMixer music_;
    std::optional<BlockWindow> window_;  ///< Over the speech; empty if nothing ducks.
    float depthAtStart_ = 0;             ///< Of the block that is playing.
    float depthAtEnd_ = 0;
    std::vector<float> depths_;
    std::vector<StereoSample> ducked_;
};

}  // namespace wavereel
