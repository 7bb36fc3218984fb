#pragma once

#include <cstdint>
#include <optional>

namespace wavereel {

/// How fast frames are drawn, from the times between them. So start-up has no say in it.
class Pace {
public:
    /// A frame was finished at this time on any steady clock.
    void addFrame(double seconds) {
        if (latest_) {
            ++frames_;
            seconds_ += seconds - *latest_;
        }
        latest_ = seconds;
    }

    /// The time up to the next frame does not count: it goes to something that the frames to come do not need.
    void skip() { latest_.reset(); }

    /// 0 until it is known. Workers that start together finish their first frames together, however slow those are.
    double framesPerSecond(int workers) const {
        return frames_ >= workers && seconds_ > 0 ? static_cast<double>(frames_) / seconds_ : 0;
    }

private:
    std::optional<double> latest_;
    int64_t frames_ = 0;
    double seconds_ = 0;
};

}  // namespace wavereel
