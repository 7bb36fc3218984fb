#pragma once

#include <optional>
#include <string>

#include "job/running/session.hpp"

namespace wavereel {

/// A finished run, for `--json` and `--stats`.
struct RunReport {
    RunSummary summary;
    double seconds = 0;
    std::optional<DeviceInfo> device;  ///< Empty if nothing was drawn.
    std::optional<RenderStats> stats;  ///< With `--stats`, if something was.
};

/// One JSON object on one line.
std::string jsonOf(const RunReport& report);

/// Where the time went, as a table. The report must have `stats`.
std::string statsTable(const RunReport& report);

}  // namespace wavereel
