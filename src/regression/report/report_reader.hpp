#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "regression/report/results.hpp"

// Reads a report back. Anybody may have written it: its numbers are checked here, but its texts and paths are not to
// be trusted. Everything throws InputError.

namespace wavereel {

/// The largest time, score or tolerance that is believed.
constexpr double largestReportedNumber = 1e12;

/// The folder of the report that a user means by naming it, its page or its JSON.
std::filesystem::path reportFolderOf(const std::filesystem::path& named);

/// The inverse of `toJson`. Verdicts of scenes and totals are worked out again, from the frames and the errors.
SuiteResult parseReport(std::string_view json, const std::string& name);

/// `parseReport` of a file, which must not lead out of its folder.
SuiteResult readReportData(const std::filesystem::path& file);

/// The bytes of a picture that lies in the report's folder, and is what its name says.
std::string readReportPicture(const std::filesystem::path& folder, const std::string& name);

}  // namespace wavereel
