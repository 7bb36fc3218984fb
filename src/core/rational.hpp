#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wavereel {

/// A frame rate, in lowest terms.
struct Rational {
    int numerator = 30;
    int denominator = 1;

    double value() const { return static_cast<double>(numerator) / denominator; }
    bool operator==(const Rational&) const = default;
};

/// The time in seconds that a frame shows. One division of exact integers, so nothing drifts.
inline double frameTime(int64_t frame, Rational fps) {
    return static_cast<double>(frame * fps.denominator) / fps.numerator;
}

/// round(seconds x fps), and at least one.
inline int64_t frameCount(double seconds, Rational fps) {
    return std::max<int64_t>(1, std::llround(seconds * fps.value()));
}

/// Frames `first` to `last`, both included.
struct FrameRange {
    int64_t first = 0;
    int64_t last = 0;

    int64_t count() const { return last - first + 1; }
    bool operator==(const FrameRange&) const = default;
};

}  // namespace wavereel
