#pragma once

#include <cmath>
#include <string>

namespace wavereel {

/// A named moment.
struct Marker {
    std::string name;
    double time = 0;
    double end = 0;  ///< Of its cue; without one, the same time.

    /// The same on another clock. Its times are rounded down to microseconds, so that one which falls on a frame is not
    /// left just after it.
    Marker shifted(double seconds) const {
        const auto moved = [&](double from) { return std::floor((from + seconds) * 1e6 + 1e-3) / 1e6; };
        return {name, moved(time), moved(end)};
    }
};

}  // namespace wavereel
