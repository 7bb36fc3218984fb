#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "regression/report/results.hpp"

namespace wavereel {

constexpr std::string_view reportPageName = "index.html";
constexpr std::string_view reportDataName = "report.json";
constexpr std::string_view reportJunitName = "junit.xml";

/// Where a report keeps a PNG file: `pictures/<hash of its bytes>.png`. Such a name needs no escaping, and shows
/// whether a download is whole.
std::string reportPictureName(std::string_view png);

/// Removes a report's page, JSON and JUnit file, and the pictures that its JSON lists. It follows no link in `folder`.
void removeReport(const std::filesystem::path& folder);

/// Writes a report into a folder, through no link in it. Other files there are left alone.
class ReportWriter {
public:
    /// Throws InputError if a report would replace a file that no report wrote, and MachineError if it cannot write.
    explicit ReportWriter(std::filesystem::path folder);
    /// Without `finish`, removes the pictures again.
    ~ReportWriter();
    ReportWriter(const ReportWriter&) = delete;
    ReportWriter& operator=(const ReportWriter&) = delete;

    /// Returns its `reportPictureName`.
    std::string addPicture(std::string_view png);

    /// Writes the page, the JSON and the JUnit file.
    void finish(const SuiteResult& suite);

private:
    std::filesystem::path folder_;
    std::set<std::string> unlisted_;  ///< The pictures that were written, until report.json lists them.
};

}  // namespace wavereel
