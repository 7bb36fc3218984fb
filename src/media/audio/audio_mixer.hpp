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

/// The samples first <= n < end.
struct SampleRange {
    int64_t first = 0;
    int64_t end = 0;
};

/// The greatest magnitude on either side.
float peakOf(std::span<const StereoSample> samples);

/// The sample nearest to a time.
int64_t sampleAt(double seconds);

class PageStore;

/// Sums clips into one stream, silent where none plays. A sample has the same value wherever the stream began.
/// Files are decoded as they are needed, so memory does not grow with their length, and clips that cut into one file
/// share its decoder.
class AudioMixer {
public:
    /// The stream is silent after the range.
    AudioMixer(std::vector<AudioClip> clips, SampleRange range);
    ~AudioMixer();

    /// Fills `samples` with the next ones, which are finite but may pass full scale. `ducking` is empty, or says for
    /// each how far clips are ducked, from 0 to 1. Throws InputError for a file that cannot be read.
    void mix(std::span<StereoSample> samples, std::span<const float> ducking = {});

private:
    class Voice;
    std::unique_ptr<PageStore> store_;
    std::vector<Voice> waiting_;  ///< The next to start is the last.
    std::vector<Voice> playing_;
    int64_t position_;
};

}  // namespace wavereel
