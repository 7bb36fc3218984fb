#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "media/tracks.hpp"

namespace wavereel {

/// All sound is mixed at this rate, in stereo.
constexpr int mixRate = 48000;

struct StereoSample {
    float left = 0;
    float right = 0;
};

/// The sample nearest to a time.
int64_t sampleAt(double seconds);

/// Sums clips into one endless stream, silent where none plays. A sample has the same value wherever the stream began.
/// Files are decoded as they are needed, so memory does not grow with their length.
class AudioMixer {
public:
    AudioMixer(const std::vector<AudioClip>& clips, int64_t firstSample);
    ~AudioMixer();

    /// Fills `samples` with the next ones, clipped to -1..1. Throws InputError for a file that cannot be read.
    void mix(std::span<StereoSample> samples);

private:
    class Voice;
    std::vector<Voice> voices_;
    int64_t position_;
};

}  // namespace wavereel
