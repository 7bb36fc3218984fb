#pragma once

#include <cstdint>
#include <optional>

namespace wavereel {

/// How fast frames are drawn, from the times between them. So start-up has no say in it.
class Pace {
public:
    /// A frame was finished at this time on any steady clock. Workers that start together finish their frames together,
    /// however slow those are, so the rate is taken only after whole rounds of them.
    void addFrame(double seconds, int workers) {
        if (latest_) {
            ++frames_;
            seconds_ += seconds - *latest_;
            if (frames_ % workers == 0 && seconds_ > 0) framesPerSecond_ = static_cast<double>(frames_) / seconds_;
        }
        latest_ = seconds;
    }

    /// The time up to the next frame does not count: it goes to something that the frames to come do not need.
    void skip() { latest_.reset(); }

    /// 0 until it is known.
    double framesPerSecond() const { return framesPerSecond_; }

private:
    std::optional<double> latest_;
    int64_t frames_ = 0;
    double seconds_ = 0;
    double framesPerSecond_ = 0;
};

}  // namespace wavereel
