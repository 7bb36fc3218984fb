#include "media/audio/master.hpp"

#include <algorithm>
#include <cmath>

#include <ebur128.h>
#include <fmt/format.h>

#include "media/audio/ducker.hpp"
#include "media/audio/limiter.hpp"

namespace wavereel {
namespace {

/// -1.5 dB. EBU R 128 allows true peaks up to -1 dB, and those lie between the samples, a little higher.
constexpr float ceilingWithLoudness = 0.841f;
constexpr double loudnessTolerance = 0.1;  // LU.

/// Integrated loudness, as ITU-R BS.1770 gates it.
class LoudnessMeter {
public:
    LoudnessMeter() : state_(ebur128_init(2, mixRate, EBUR128_MODE_I)) {
        if (!state_) throw std::bad_alloc();
    }

    void add(std::span<const StereoSample> samples) {
        const auto* interleaved = reinterpret_cast<const float*>(samples.data());
        if (ebur128_add_frames_float(state_.get(), interleaved, samples.size()) != EBUR128_SUCCESS)
            throw std::bad_alloc();
    }

    /// Minus infinity for silence, and for less than 0.4 s.
    double lufs() const {
        double loudness = 0;
        ebur128_loudness_global(state_.get(), &loudness);
        return loudness;
    }

private:
    struct Destroy {
        void operator()(ebur128_state* state) const { ebur128_destroy(&state); }
    };
    std::unique_ptr<ebur128_state, Destroy> state_;
};

template <class Read>
double loudnessOfStream(int64_t length, const std::atomic<bool>& cancelled, Read read) {
    LoudnessMeter meter;
    std::vector<StereoSample> buffer(mixRate / 10);
    for (int64_t left = length; left > 0 && !cancelled; left -= std::ssize(buffer)) {
        buffer.resize(std::min(left, std::ssize(buffer)));
        read(std::span(buffer));
        meter.add(buffer);
    }
    return meter.lufs();
}

float gainOfDecibels(double decibels) {
    return static_cast<float>(std::pow(10, decibels / 20));
}

}  // namespace

class Master::Chain {
public:
    Chain(const std::vector<AudioClip>& clips, float gain, float ceiling, SampleRange range)
        : ducker_(clips, Limiter::inputFor(range)),
          limiter_(ceiling, range.first, [this, gain](std::span<StereoSample> block) {
              ducker_.mix(block);
              for (StereoSample& sample : block) sample = {gain * sample.left, gain * sample.right};
          }) {}

    Limiter& output() { return limiter_; }

private:
    Ducker ducker_;
    Limiter limiter_;
};

Master::Master(const std::vector<AudioClip>& clips, const std::optional<LoudnessTarget>& loudness, SampleRange range,
               const std::atomic<bool>& cancelled)
    : target_(loudness) {
    const float gain = target_ ? gainToReach(clips, cancelled) : 1;
    chain_ = std::make_unique<Chain>(clips, gain, target_ ? ceilingWithLoudness : 1, range);
}

Master::~Master() = default;

/// Limiting takes some loudness away again, so the result is measured and the gain raised, a few times at most.
float Master::gainToReach(const std::vector<AudioClip>& clips, const std::atomic<bool>& cancelled) {
    constexpr int mostPasses = 4;
    const SampleRange whole{0, sampleAt(target_->seconds)};
    float peak = 0;
    Ducker mix(clips, whole);
    reached_ = loudnessOfStream(whole.end, cancelled, [&](std::span<StereoSample> samples) {
        mix.mix(samples);
        peak = std::max(peak, peakOf(samples));
    });
    if (!std::isfinite(reached_)) return 1;

    double decibels = target_->lufs - reached_;
    if (peak * gainOfDecibels(decibels) <= ceilingWithLoudness) {
        reached_ = target_->lufs;
        return gainOfDecibels(decibels);
    }
    double step = 0;
    for (int pass = 1;; ++pass) {
        Chain chain(clips, gainOfDecibels(decibels), ceilingWithLoudness, whole);
        const double before = reached_;
        reached_ = loudnessOfStream(whole.end, cancelled, [&](auto samples) { chain.output().read(samples); });
        const double missing = target_->lufs - reached_;
        if (!std::isfinite(missing) || std::abs(missing) <= loudnessTolerance || pass == mostPasses) break;
        // What a decibel gave last time. Where it gives little, more gain would only crush the sound.
        const double yield = pass == 1 ? 1 : (reached_ - before) / step;
        if (yield < 0.2) break;
        step = missing / yield;
        decibels += step;
    }
    return gainOfDecibels(decibels);
}

void Master::read(std::span<StereoSample> samples) {
    chain_->output().read(samples);
}

std::vector<std::string> Master::notes() const {
    std::vector<std::string> notes;
    if (const std::optional<Limiter::Excess> excess = chain_->output().excess()) {
        const std::string where = fmt::format("by up to {:.1f} dB, at {:.2f} s", excess->decibels,
                                              static_cast<double>(excess->sample) / mixRate);
        notes.push_back(target_
                            ? fmt::format("to reach {:g} LUFS the sound's peaks were limited {}", target_->lufs, where)
                            : fmt::format(R"(the sound passed full scale and was limited {}; lower a "gain", or )"
                                          R"(set "loudness")",
                                          where));
    }
    if (target_ && !std::isfinite(reached_)) {
        notes.emplace_back("the sound is too faint or too short to have a loudness, and keeps its level");
    } else if (target_ && std::abs(reached_ - target_->lufs) > 5 * loudnessTolerance) {
        notes.push_back(fmt::format("the sound's peaks let it reach {:.1f} LUFS, not {:g}", reached_, target_->lufs));
    }
    return notes;
}

}  // namespace wavereel
