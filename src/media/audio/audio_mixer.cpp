#include "media/audio/audio_mixer.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "media/audio/shared_audio.hpp"

namespace wavereel {

float peakOf(std::span<const StereoSample> samples) {
    float peak = 0;
    for (const StereoSample& sample : samples) peak = std::max({peak, std::abs(sample.left), std::abs(sample.right)});
    return peak;
}

int64_t sampleAt(double seconds) {
    constexpr double never = 1e13;  // Differences of two such times still fit.
    return std::llround(std::clamp(seconds, -never, never) * mixRate);
}

/// One clip, within the stream's samples `first` to `end`.
class AudioMixer::Voice {
public:
    Voice(AudioClip clip, int64_t first, int64_t end)
        : clip_(std::move(clip)),
          duckedGain_(static_cast<float>(std::pow(10, -clip_.duck / 20))),
          at_(sampleAt(clip_.at)),
          from_(sampleAt(clip_.from)),
          to_(sampleAt(clip_.to)),
          next_(std::max({first, at_, from_, sampleAt(clip_.cutIn)})),
          end_(std::min({end, to_, sampleAt(clip_.cutOut)})) {}

    int64_t next() const { return next_; }
    bool isOver() const { return next_ >= end_; }

    /// Whether a decoder of its own would spend most of its time on samples that are not played.
    bool skipsMoreThanItPlays() const { return next_ - at_ > end_ - next_; }

    void playFrom(std::shared_ptr<SharedAudio> audio) {
        audio_ = std::move(audio);
        audio_->reserve((next_ - at_) / pageSamples, (end_ - 1 - at_) / pageSamples);
    }

    /// Adds the clip to `samples`, the first of which is number `first`.
    void addTo(std::span<StereoSample> samples, int64_t first, std::span<const float> ducking) {
        for (; next_ < std::min(end_, first + std::ssize(samples)); ++next_) {
            const int64_t inPage = (next_ - at_) % pageSamples;
            if (inPage == 0 || page_.empty()) page_ = audio_->read((next_ - at_) / pageSamples);
            if (inPage >= std::ssize(page_)) {
                end_ = next_;
                return;
            }
            const float gain = gainAt(next_) * (ducking.empty() ? 1 : 1 + ducking[next_ - first] * (duckedGain_ - 1));
            samples[next_ - first].left += gain * page_[inPage].left;
            samples[next_ - first].right += gain * page_[inPage].right;
        }
    }

private:
    float gainAt(int64_t sample) const {
        const auto ramp = [](int64_t samples, double seconds) {
            return seconds > 0 ? std::min(1.0, static_cast<double>(samples) / (seconds * mixRate)) : 1.0;
        };
        return static_cast<float>(clip_.gain * ramp(sample - from_, clip_.fadeIn) * ramp(to_ - sample, clip_.fadeOut));
    }

    AudioClip clip_;
    float duckedGain_;
    int64_t at_;
    int64_t from_;
    int64_t to_;
    int64_t next_;  ///< The next sample that it plays in.
    int64_t end_;
    std::shared_ptr<SharedAudio> audio_;
    std::vector<StereoSample> page_;
};

AudioMixer::AudioMixer(std::vector<AudioClip> clips, SampleRange range)
    : store_(std::make_unique<PageStore>()), position_(range.first) {
    // The order of a sum changes its rounding, so the order does not depend on the range.
    std::ranges::stable_sort(clips, {},
                             [](const AudioClip& clip) { return std::max({clip.at, clip.from, clip.cutIn}); });
    std::map<const OpenFile*, std::shared_ptr<SharedAudio>> shared;
    for (const AudioClip& clip : clips) {
        Voice voice(clip, range.first, range.end);
        if (voice.isOver()) continue;
        auto audio = std::make_shared<SharedAudio>(clip.file, *store_);
        if (voice.skipsMoreThanItPlays()) audio = shared.try_emplace(clip.file.get(), audio).first->second;
        voice.playFrom(std::move(audio));
        waiting_.push_back(std::move(voice));
    }
    std::ranges::reverse(waiting_);
}

AudioMixer::~AudioMixer() = default;

void AudioMixer::mix(std::span<StereoSample> samples, std::span<const float> ducking) {
    std::ranges::fill(samples, StereoSample{});
    for (; !waiting_.empty() && waiting_.back().next() < position_ + std::ssize(samples); waiting_.pop_back()) {
        playing_.push_back(std::move(waiting_.back()));
    }
    for (Voice& voice : playing_) voice.addTo(samples, position_, ducking);
    std::erase_if(playing_, [](const Voice& voice) { return voice.isOver(); });
    position_ += std::ssize(samples);

    constexpr float loudest = 1e4f;  // A file of floats may hold anything.
    const auto finite = [=](float value) { return std::isnan(value) ? 0 : std::clamp(value, -loudest, loudest); };
    for (StereoSample& sample : samples) sample = {finite(sample.left), finite(sample.right)};
}

}  // namespace wavereel
