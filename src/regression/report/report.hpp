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

/// Where a report keeps a picture: `pictures/<hash of its bytes>.png` or `.exr`. Such a name needs no escaping, and
/// shows whether a download is whole.
std::string reportPictureName(std::string_view file);

/// Whether `reportPictureName` gives such a name.
bool isReportPicture(const std::filesystem::path& name);

/// The names of all the pictures that a report shows.
std::set<std::string> picturesOf(const SuiteResult& suite);

/// Removes a report's page, JSON and JUnit file, and the pictures that its JSON lists, with their scripts. It follows
/// no link in `folder`.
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
    std::string addPicture(std::string_view file);

    /// Writes the page, the scripts from which it takes pixels' values, the JSON and the JUnit file.
    void finish(const SuiteResult& suite);

private:
    void addPixelScript(const std::string& picture);

    std::filesystem::path folder_;
    std::set<std::string> unlisted_;  ///< The pictures and scripts that were written, until report.json lists them.
};

}  // namespace wavereel
