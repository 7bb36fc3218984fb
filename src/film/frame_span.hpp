#pragma once

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <string_view>

#include "core/hash.hpp"
#include "core/rational.hpp"

namespace wavereel {

/// Some frames in a row, on the clock of the scene that they show.
struct FrameSpan {
    double origin = 0;  ///< The time of frame 0.
    FrameRange frames;
    Rational fps;

    double timeOf(int64_t frame) const { return origin + frameTime(frame, fps); }
    double firstTime() const { return timeOf(frames.first); }
    double lastTime() const { return timeOf(frames.last); }

    /// How many of the frames show an earlier time.
    int64_t countBefore(double time) const {
        const auto numbers = std::views::iota(frames.first, frames.last + 1);
        return std::ranges::partition_point(numbers, [&](int64_t frame) { return timeOf(frame) < time; }) - numbers.begin();
    }
};

/// A hash of some numbers. Whole ones must be below 2^53.
template <class... Numbers>
Hash hashNumbers(Numbers... numbers) {
    const double values[] = {static_cast<double>(numbers)...};
    return hashOf(std::string_view(reinterpret_cast<const char*>(values), sizeof(values)));
}

}  // namespace wavereel
