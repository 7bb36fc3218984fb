#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <ranges>

#include "core/hash.hpp"
#include "core/limits.hpp"
#include "core/rational.hpp"

namespace wavereel {

/// The frame that shows exactly this time, if there is one.
inline std::optional<int64_t> frameShowing(double seconds, Rational fps) {
    const double nearest = std::round(seconds * fps.value());
    if (std::abs(nearest) > limits::frames) return std::nullopt;
    const auto frame = static_cast<int64_t>(nearest);
    return frameTime(frame, fps) == seconds ? std::optional(frame) : std::nullopt;
}

/// The time some frames after `origin`. From a frame's time it is a frame's time again, which a sum may just miss.
inline double timeAfter(double origin, int64_t frames, Rational fps) {
    const std::optional<int64_t> first = frameShowing(origin, fps);
    return first ? frameTime(*first + frames, fps) : origin + frameTime(frames, fps);
}

/// Some frames in a row, on the clock of the scene that they show.
struct FrameSpan {
    double origin = 0;  ///< The time of frame 0.
    FrameRange frames;
    Rational fps;

    double timeOf(int64_t frame) const { return timeAfter(origin, frame, fps); }
    double firstTime() const { return timeOf(frames.first); }
    double lastTime() const { return timeOf(frames.last); }

    /// How many of the frames show an earlier time.
    int64_t countBefore(double time) const {
        const auto numbers = std::views::iota(frames.first, frames.last + 1);
        return std::ranges::partition_point(numbers, [&](int64_t frame) { return timeOf(frame) < time; }) -
               numbers.begin();
    }
};

/// A hash of some numbers. Whole ones must be below 2^53.
template <class... Numbers>
Hash hashNumbers(Numbers... numbers) {
    const double values[] = {static_cast<double>(numbers)...};
    return hashOf(bytesOf(values, sizeof...(numbers)));
}

}  // namespace wavereel
