#pragma once

#include <optional>

#include "job/running/run_summary.hpp"

namespace wavereel {

/// Tells a program how far a run is: a line of JSON on standard output each second, as docs/json.md describes.
/// The first write that fails throws MachineError, and no other is tried.
class ProgressEvents {
public:
    /// From now on a closed pipe is such a failure, and does not kill the process.
    ProgressEvents();

    /// `seconds` have passed since the run began.
    void update(const RunSummary& run, double seconds);
    void finish(const RunSummary& run, double seconds);

    bool broken() const { return broken_; }

private:
    void print(const std::string& line);

    std::optional<double> printedAt_;
    bool broken_ = false;
};

}  // namespace wavereel
