#pragma once

#include <string>
#include <string_view>

#include "regression/report/results.hpp"

// The JSON that docs/json.md describes. Bytes that are not UTF-8 are written as U+FFFD.

namespace wavereel {

/// The value of a report's "format" key.
constexpr std::string_view reportFormat = "wavereel-report-1";

/// Scenes come worst first.
std::string toJson(const SuiteResult& suite);

std::string toJson(const DiffResult& diff);

/// `bytes` as they would come back from JSON.
std::string validUtf8(const std::string& bytes);

}  // namespace wavereel
