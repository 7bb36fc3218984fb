#include "media/audio_mixer.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "media/audio_source.hpp"

namespace wavereel {

int64_t sampleAt(double seconds) {
    constexpr double never = 1e13;  // Differences of two such times still fit.
    return std::llround(std::clamp(seconds, -never, never) * mixRate);
}

/// One clip. Its file is open only while it plays, so a video may have any number of them.
class AudioMixer::Voice {
public:
    explicit Voice(const AudioClip& clip)
        : clip_(clip), next_(sampleAt(clip.at)), from_(sampleAt(clip.from)), to_(sampleAt(clip.to)) {}

    /// Adds the clip to `samples`, the first of which is number `first`.
    void addTo(std::span<StereoSample> samples, int64_t first) {
        const int64_t begin = std::max(first, from_);
        const int64_t end = std::min(first + std::ssize(samples), to_);
        // What comes before `begin` is decoded and dropped: in most formats, a seek lands only near its target.
        while (begin < end && next_ < end) {
            if (!source_) source_ = std::make_unique<AudioSource>(clip_.file);
            const std::span<const StereoSample> decoded = source_->take(end - next_);
            if (decoded.empty()) {
                to_ = next_;
                break;
            }
            for (int64_t at = std::max(next_, begin); at < next_ + std::ssize(decoded); ++at) {
                const float gain = gainAt(at);
                samples[at - first].left += gain * decoded[at - next_].left;
                samples[at - first].right += gain * decoded[at - next_].right;
            }
            next_ += std::ssize(decoded);
        }
        if (next_ >= to_) source_.reset();
    }

private:
    float gainAt(int64_t sample) const {
        const auto ramp = [](int64_t samples, double seconds) {
            return seconds > 0 ? std::min(1.0, static_cast<double>(samples) / (seconds * mixRate)) : 1.0;
        };
        return static_cast<float>(clip_.gain * ramp(sample - from_, clip_.fadeIn) * ramp(to_ - sample, clip_.fadeOut));
    }

    AudioClip clip_;
    int64_t next_;  ///< Where the source's next sample belongs.
    int64_t from_;
    int64_t to_;
    std::unique_ptr<AudioSource> source_;
};

AudioMixer::AudioMixer(const std::vector<AudioClip>& clips, int64_t firstSample)
    : voices_(clips.begin(), clips.end()), position_(firstSample) {}

AudioMixer::~AudioMixer() = default;

void AudioMixer::mix(std::span<StereoSample> samples) {
    std::ranges::fill(samples, StereoSample{});
    for (Voice& voice : voices_) voice.addTo(samples, position_);
    position_ += std::ssize(samples);

    const auto clipped = [](float value) { return std::isnan(value) ? 0 : std::clamp(value, -1.0f, 1.0f); };
    for (StereoSample& sample : samples) sample = {clipped(sample.left), clipped(sample.right)};
}

}  // namespace wavereel
