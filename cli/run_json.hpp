#pragma once

#include <string>

#include "run_report.hpp"

// The JSON of `render` that docs/json.md describes, each as one line. Bytes that are not UTF-8 are written as U+FFFD.

namespace wavereel {

std::string progressJson(const RunSummary& run, double seconds);
std::string finalProgressJson(const RunSummary& run, double seconds);

std::string summaryJson(const RunReport& report);

}  // namespace wavereel
