#pragma once

#include <chrono>
#include <string_view>

namespace wavereel {

/// Where the workers' time went, in seconds summed over all of them.
struct WorkTimes {
    double planning = 0;    ///< Evaluating the scene.
    double submitting = 0;  ///< Handing frames to the device, and waiting for a turn to.
    double waiting = 0;     ///< For frames to be drawn and read back.
    double encoding = 0;    ///< Encoding and writing, or waiting for the encoder's threads.
    double joining = 0;

    WorkTimes& operator+=(const WorkTimes& other);
};

/// What the workers spent most time on, and so what limits the run: "planning", "drawing", "encoding" or "joining".
std::string_view limitOf(const WorkTimes& times);

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count(); }

    /// The seconds so far; then it starts again.
    double lap();

private:
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace wavereel
