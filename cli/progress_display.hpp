#pragma once

#include "job/running/run_summary.hpp"

namespace wavereel {

/// Shows how far a run is, on standard error: a bar on a terminal, and in a log a line for each tenth at most.
class ProgressDisplay {
public:
    ProgressDisplay();

    void update(const Progress& progress);

    /// Takes the bar away, so that a message can be printed. The next update brings it back.
    void clear();

private:
    bool terminal_;
    bool barShown_ = false;
    int64_t tenthsLogged_ = 0;
    Stopwatch sinceShown_;
};

}  // namespace wavereel
