#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "regression/results.hpp"

namespace wavereel {

constexpr std::string_view reportPageName = "index.html";
constexpr std::string_view reportDataName = "report.json";
constexpr std::string_view reportJunitName = "junit.xml";

/// Where a report keeps a PNG file: `pictures/<hash of its bytes>.png`. Such a name needs no escaping, never replaces
/// a picture of the report before, and shows whether a download is whole.
std::string reportPictureName(std::string_view png);

/// Writes a report into a folder. An earlier report there stays whole until `finish`, and other files are left alone.
class ReportWriter {
public:
    /// Throws InputError if a report would replace a file that no report wrote, and MachineError if it cannot write.
    explicit ReportWriter(std::filesystem::path folder);

    /// Returns its `reportPictureName`.
    std::string addPicture(std::string_view png);

    /// Writes the page, the JSON and the JUnit file, and removes the pictures of earlier reports.
    void finish(const SuiteResult& suite) const;

private:
    std::filesystem::path folder_;
    std::set<std::string> pictures_;
};

}  // namespace wavereel
