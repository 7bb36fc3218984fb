#pragma once

#include <optional>
#include <string>
#include <vector>

#include "job/running/session.hpp"

namespace wavereel {

/// A finished run, for `--json` and `--stats`.
struct RunReport {
    RunSummary summary;
    double seconds = 0;
    std::string device;                ///< Empty if nothing was drawn.
    std::optional<RenderStats> stats;  ///< With `--stats`, if something was.
    std::string whyStopped;            ///< If that is the outcome.
};

/// The device that drew in this run, or else one that drew what was reused.
std::string deviceNamed(const RunReport& report);

const char* rasterName(const RenderStats& stats);

using NamedSeconds = std::vector<RenderStats::Pass>;

NamedSeconds workerSeconds(const WorkTimes& times);

struct ProcessUsage {
    double cpuSeconds = 0;
    int64_t peakBytes = 0;
};

ProcessUsage processUsage();

/// Where the time went, as a table. The report must have `stats`.
std::string statsTable(const RunReport& report);

}  // namespace wavereel
