#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "regression/report/results.hpp"

// The JSON that docs/regression.md describes. Bytes that are not UTF-8 are written as U+FFFD.

namespace wavereel {

/// The value of a report's "format" key.
constexpr std::string_view reportFormat = "wavereel-report-1";

/// Scenes come worst first.
std::string toJson(const SuiteResult& suite);

std::string toJson(const DiffResult& diff);

/// `bytes` as they would come back from JSON.
std::string validUtf8(const std::string& bytes);

/// What is read back of a scene in a report. Anybody may have written it, so none of it is to be trusted.
struct ReportedScene {
    struct Frame {
        int64_t frame = 0;
        bool passed = false;
        std::string picture;
    };
    std::filesystem::path file;
    bool broken = false;  ///< It could not be drawn.
    std::vector<Frame> frames;
    std::vector<std::string> pictures;  ///< All that its frames show.
};

/// Throws InputError if the file cannot be read or is not a report.
std::vector<ReportedScene> readReportedScenes(const std::filesystem::path& file);

}  // namespace wavereel
