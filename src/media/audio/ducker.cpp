#include "media/audio/ducker.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace wavereel {
namespace {

// In blocks of 10 ms.
constexpr int duckAttack = 30;
constexpr int duckHold = 25;
constexpr int duckRelease = 80;
constexpr int longestDuckedPause = 150;  // Longer than those three, so that a rise is never cut off.
constexpr BlockWindow::Shape duckingWindow{mixRate / 100, longestDuckedPause, longestDuckedPause + 1};

/// -45 dB of full scale: under quiet speech, and over a quiet room.
constexpr float faintestSpeechPower = 3.2e-5f;

float meanPowerOf(std::span<const StereoSample> samples) {
    float sum = 0;
    for (const StereoSample& sample : samples) sum += sample.left * sample.left + sample.right * sample.right;
    return sum / static_cast<float>(2 * samples.size());
}

bool ducks(const AudioClip& clip) {
    return clip.duck > 0;
}

std::vector<AudioClip> clipsThatDuck(std::vector<AudioClip> clips, bool wanted) {
    std::erase_if(clips, [&](const AudioClip& clip) { return ducks(clip) != wanted; });
    return clips;
}

}  // namespace

Ducker::Ducker(const std::vector<AudioClip>& clips, SampleRange range)
    : speech_(clipsThatDuck(clips, false), std::ranges::any_of(clips, ducks) ? duckingWindow.around(range) : range),
      music_(clipsThatDuck(clips, true), range) {
    if (std::ranges::none_of(clips, ducks)) return;
    window_.emplace(
        duckingWindow, range.first, [this](std::span<StereoSample> block) { speech_.mix(block); }, meanPowerOf);
}

void Ducker::mix(std::span<StereoSample> samples) {
    if (!window_) return speech_.mix(samples);

    depths_.clear();
    while (depths_.size() < samples.size()) {
        const BlockWindow::Run run = window_->next(samples.size() - depths_.size());
        if (run.isNewBlock) {
            depthAtStart_ = depthAt(0);
            depthAtEnd_ = depthAt(1);
        }
        std::ranges::copy(run.samples, &samples[depths_.size()]);
        for (int place = run.first; place < run.first + std::ssize(run.samples); ++place)
            depths_.push_back(std::lerp(depthAtStart_, depthAtEnd_, static_cast<float>(place) / duckingWindow.samples));
    }
    ducked_.resize(samples.size());
    music_.mix(ducked_, depths_);
    for (size_t index = 0; index < samples.size(); ++index) {
        samples[index].left += ducked_[index].left;
        samples[index].right += ducked_[index].right;
    }
}

/// From 0 to 1, at the start of a block.
float Ducker::depthAt(int block) const {
    const auto silentBlocks = [&](int first, int step) {
        int count = 0;
        while (count < longestDuckedPause && window_->level(first + step * count) < faintestSpeechPower) ++count;
        return static_cast<float>(count);
    };
    const float since = silentBlocks(block - 1, -1);
    const float until = silentBlocks(block, 1);
    if (since + until < longestDuckedPause) return 1;
    return 1 - std::min(glm::smoothstep<float>(0, duckAttack, until),
                        glm::smoothstep<float>(duckHold, duckHold + duckRelease, since));
}

}  // namespace wavereel
