#pragma once

#include <cstdint>
#include <memory>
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

class PageStore;

/// Sums clips into one stream, silent where none plays. A sample has the same value wherever the stream began.
/// Files are decoded as they are needed, so memory does not grow with their length, and clips that cut into one file
/// share its decoder.
class AudioMixer {
public:
    /// The stream is silent from `endSample` on.
    AudioMixer(std::vector<AudioClip> clips, int64_t firstSample, int64_t endSample);
    ~AudioMixer();

    /// Fills `samples` with the next ones, clipped to -1..1. Throws InputError for a file that cannot be read.
    void mix(std::span<StereoSample> samples);

private:
    class Voice;
    std::unique_ptr<PageStore> store_;
    std::vector<Voice> waiting_;  ///< The next to start is the last.
    std::vector<Voice> playing_;
    int64_t position_;
};

}  // namespace wavereel
