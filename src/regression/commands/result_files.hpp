#pragma once

#include <filesystem>
#include <optional>

#include "regression/report/checkout.hpp"
#include "regression/report/report.hpp"
#include "regression/report/results.hpp"

namespace wavereel {

/// Where a run of the tests, or a merge of several, leaves its results.
struct ResultPaths {
    std::filesystem::path report;  ///< A folder to write, or empty.
    std::filesystem::path junit;   ///< A file to write, or empty.
};

/// Removes the report and the JUnit file that a `ResultWriter` would replace.
void discardResults(const ResultPaths& paths, const Checkouts& checkouts);

class ResultWriter {
public:
    /// Fails now, rather than after all the work: throws InputError if an output is badly placed, and MachineError.
    ResultWriter(const ResultPaths& paths, const Checkouts& checkouts);

    /// Null if none is wanted.
    ReportWriter* report() { return report_ ? &*report_ : nullptr; }

    void finish(const SuiteResult& portable);

private:
    std::optional<ReportWriter> report_;
    std::filesystem::path junit_;
};

}  // namespace wavereel
