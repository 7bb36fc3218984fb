#include "regression/commands/result_files.hpp"

#include <fmt/format.h>

#include "core/atomic_file.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "regression/report/junit.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

/// The name's ending keeps a slip such as `--junit a.json b.json` from replacing a scene or a golden.
void checkJunitPath(const fs::path& junit, const Checkouts& checkouts) {
    if (lowercase(junit.extension().string()) != ".xml") {
        throw InputError(fmt::format("the JUnit file \"{}\" must end in .xml", junit.string()));
    }
    checkouts.checkOutput(junit);
}

}  // namespace

void discardResults(const ResultPaths& paths, const Checkouts& checkouts) {
    try {
        checkouts.checkOutput(paths.report);
        if (!paths.report.empty()) removeReport(paths.report);
    } catch (const InputError&) {
        // No run has written there, and this one will say why not.
    }
    try {
        checkJunitPath(paths.junit, checkouts);
        std::error_code absent;
        if (fs::is_regular_file(paths.junit, absent)) fs::remove(resolvedPath(paths.junit), absent);
    } catch (const InputError&) {
        // Likewise.
    }
}

ResultWriter::ResultWriter(const ResultPaths& paths, const Checkouts& checkouts) : junit_(paths.junit) {
    if (!junit_.empty()) {
        checkJunitPath(junit_, checkouts);
        const AtomicFile writable(junit_);
    }
    checkouts.checkOutput(paths.report);
    if (!paths.report.empty()) report_.emplace(paths.report);
}

void ResultWriter::finish(const SuiteResult& portable) {
    if (report_) report_->finish(portable);
    if (!junit_.empty()) writeFileAtomically(junit_, toJunit(portable));
}

}  // namespace wavereel
