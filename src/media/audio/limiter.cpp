#include "media/audio/limiter.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace wavereel {
namespace {

// In blocks of 1 ms. The hold spans a period of 40 Hz, so that the gain does not follow a low note's own waves.
constexpr int limiterAttack = 5;
constexpr int limiterHold = 25;
constexpr int limiterRelease = 100;
constexpr BlockWindow::Shape limitingWindow{mixRate / 1000, limiterHold + limiterRelease, limiterAttack};
constexpr int limitingBlocks = limitingWindow.behind + 1 + limitingWindow.ahead;

}  // namespace

SampleRange Limiter::inputFor(SampleRange range) {
    return limitingWindow.around(range);
}

Limiter::Limiter(float ceiling, int64_t firstSample, BlockWindow::Read read)
    : ceiling_(ceiling),
      window_(limitingWindow, firstSample, std::move(read), peakOf),
      position_(firstSample),
      blocksToWatch_(limitingBlocks) {}

void Limiter::read(std::span<StereoSample> samples) {
    for (size_t done = 0; done < samples.size();) {
        const BlockWindow::Run run = window_.next(samples.size() - done);
        if (run.isNewBlock) {
            const bool peakEnters = window_.level(limitingWindow.ahead) > ceiling_;
            blocksToWatch_ = peakEnters ? limitingBlocks : std::max(0, blocksToWatch_ - 1);
            gainAtStart_ = blocksToWatch_ > 0 ? gainAt(0) : 1;
            gainAtEnd_ = blocksToWatch_ > 0 ? gainAt(1) : 1;
            if (window_.level(0) > highest_) highestAt_ = position_;
            highest_ = std::max(highest_, window_.level(0));
        }
        int place = run.first;
        for (const StereoSample& sample : run.samples) {
            const float gain =
                gainAtStart_ + (gainAtEnd_ - gainAtStart_) * static_cast<float>(place++) / limitingWindow.samples;
            // The clamp takes only what rounding leaves.
            samples[done++] = {std::clamp(gain * sample.left, -ceiling_, ceiling_),
                               std::clamp(gain * sample.right, -ceiling_, ceiling_)};
        }
        position_ += std::ssize(run.samples);
    }
}

/// At the start of a block. It is low enough for the blocks on both sides, and so is a line between two such gains.
float Limiter::gainAt(int block) const {
    float gain = 1;
    for (int offset = -limitingWindow.behind; offset < limiterAttack; ++offset) {
        const float peak = window_.level(block + offset);
        if (peak <= ceiling_) continue;
        const auto distance = static_cast<float>(offset);
        const float released = offset > 0 ? glm::smoothstep<float>(0, limiterAttack, distance)
                                          : glm::smoothstep<float>(limiterHold, limitingWindow.behind, -distance);
        gain = std::min(gain, std::lerp(ceiling_ / peak, 1.0f, released));
    }
    return gain;
}

std::optional<Limiter::Excess> Limiter::excess() const {
    if (highest_ <= ceiling_) return std::nullopt;
    return Excess{20 * std::log10(double{highest_} / ceiling_), highestAt_};
}

}  // namespace wavereel
