#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "regression/commands/result_files.hpp"
#include "regression/report/results.hpp"

namespace wavereel {

struct MergeRequest {
    std::vector<std::filesystem::path> reports;  ///< Each a report's folder, or its page.
    std::vector<std::filesystem::path> allowed;  ///< Folders that links in a checkout may lead to.
    ResultPaths results;
};

struct NamedReport {
    std::string name;  ///< For messages.
    SuiteResult result;
};

/// What one run of all their scenes would have found. There must be at least one report. Throws InputError if a
/// scene is in two of them, if the shards among them are not all of a suite's, each once, or if one has a path that
/// `test` would not write.
SuiteResult mergeResults(std::span<const NamedReport> reports);

/// As for a `SuiteRequest`, but a report that is to be merged stays.
void discardEarlierResults(const MergeRequest& request);

/// Merges stored reports, which may come from anywhere: of each, only its JSON and the pictures that this lists are
/// read, and only inside its folder. Throws InputError, and then leaves no results; and MachineError.
SuiteResult mergeReports(const MergeRequest& request);

}  // namespace wavereel
