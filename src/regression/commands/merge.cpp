#include "regression/commands/merge.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "regression/report/report_reader.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

using ShardsByNumber = std::map<int, const NamedReport*>;

/// "2, 5-8": there may be very many.
std::string missingShardNumbers(const ShardsByNumber& shards, int count) {
    std::string list;
    int64_t next = 1;
    const auto addUpTo = [&](int64_t last) {
        if (last < next) return;
        list += fmt::format("{}{}{}", list.empty() ? "" : ", ", next, last > next ? fmt::format("-{}", last) : "");
    };
    for (const auto& [number, report] : shards) {
        addUpTo(number - 1);
        next = int64_t{number} + 1;
    }
    addUpTo(count);
    return list;
}

void checkShardsOfSuite(const ShardsByNumber& shards, Diagnostics& problems) {
    const NamedReport& first = *shards.begin()->second;
    const auto& [shard, suite] = *first.result.shard;
    if (const std::string missing = missingShardNumbers(shards, shard.count); !missing.empty()) {
        problems.error({}, fmt::format(R"("{}" is one of {} shards, and these are missing: {})", first.name,
                                       shard.count, missing));
        return;
    }
    std::vector<fs::path> scenes;
    for (const auto& [number, report] : shards) {
        for (const SceneResult& scene : report->result.scenes) scenes.push_back(scene.file);
    }
    if (suiteHash(std::move(scenes)) != suite) {
        problems.error(
            {}, fmt::format(R"("{}" and its fellow shards do not hold the scenes that they were dealt)", first.name));
    }
}

void checkShardsAreWhole(std::span<const NamedReport> reports) {
    Diagnostics problems;
    std::map<std::pair<std::string, int>, ShardsByNumber> suites;
    for (const NamedReport& report : reports) {
        if (!report.result.shard) continue;
        const auto& [shard, suite] = *report.result.shard;
        if (const auto [earlier, isNew] = suites[{suite, shard.count}].emplace(shard.number, &report); !isNew) {
            problems.error({}, fmt::format(R"("{}" and "{}" are both shard {}/{})", earlier->second->name, report.name,
                                           shard.number, shard.count));
        }
    }
    for (const auto& [suite, shards] : suites) checkShardsOfSuite(shards, problems);
    if (problems.hasErrors() && suites.size() > 1) {
        problems.note({},
                      "not all of these shards divide the same scenes; give each the same commit, paths, "
                      "--exclude, --filter and number of shards");
    }
    problems.throwIfErrors();
}

/// The merged page will load the pictures by these names.
void checkReportedPaths(const NamedReport& report) {
    for (const std::string& picture : picturesOf(report.result)) {
        if (!isReportPicture(picture)) {
            throw InputError({report.name}, fmt::format("\"{}\" is not the name of a report's picture", picture));
        }
    }
    for (const SceneResult& scene : report.result.scenes) {
        if (scene.file.is_absolute()) {
            throw InputError({report.name}, fmt::format("the scene \"{}\" has an absolute path", scene.file.string()));
        }
    }
}

/// The report to be merged that the merged one would replace, or null.
const fs::path* replacedInput(const MergeRequest& request) {
    if (request.results.report.empty()) return nullptr;
    const auto isOutput = [&](const fs::path& named) {
        std::error_code unknown;
        const fs::path data = fs::is_directory(named, unknown) ? named / reportDataName
                                                               : fs::path(named).replace_filename(reportDataName);
        return resolvedIfPossible(data) == resolvedIfPossible(request.results.report / reportDataName);
    };
    const auto found = std::ranges::find_if(request.reports, isOutput);
    return found == request.reports.end() ? nullptr : &*found;
}

}  // namespace

SuiteResult mergeResults(std::span<const NamedReport> reports) {
    std::ranges::for_each(reports, checkReportedPaths);
    checkShardsAreWhole(reports);

    SuiteResult merged{.origin = reports.front().result.origin};
    std::map<fs::path, const NamedReport*> holders;
    std::map<fs::path, std::string> skipped;
    std::set<fs::path> unused;
    std::set<std::string> filters;
    for (const NamedReport& report : reports) {
        const SuiteResult& part = report.result;
        for (const SceneResult& scene : part.scenes) {
            if (const auto [earlier, isNew] = holders.emplace(scene.file, &report); !isNew) {
                throw InputError(fmt::format(R"(the scene "{}" is in both "{}" and "{}"; a report has it only once)",
                                             scene.file.string(), earlier->second->name, report.name));
            }
            merged.scenes.push_back(scene);
        }
        for (const auto& [file, reason] : part.skipped) skipped.emplace(file, reason);
        unused.insert(part.unusedGoldens.begin(), part.unusedGoldens.end());
        filters.insert(part.filters.begin(), part.filters.end());
        merged.seconds = std::min(merged.seconds + part.seconds, largestReportedNumber);
    }
    if (merged.scenes.empty()) throw InputError("the reports hold no scene");
    std::ranges::sort(merged.scenes, {}, &SceneResult::file);
    for (const auto& [file, reason] : skipped) {
        if (!holders.contains(file)) merged.skipped.push_back({file, reason});
    }
    merged.unusedGoldens.assign(unused.begin(), unused.end());
    merged.filters.assign(filters.begin(), filters.end());
    return merged;
}

void discardEarlierResults(const MergeRequest& request) {
    ResultPaths earlier = request.results;
    if (replacedInput(request) != nullptr) earlier.report.clear();
    discardResults(earlier, Checkouts(request.reports, request.allowed));
}

SuiteResult mergeReports(const MergeRequest& request) {
    if (request.reports.empty()) throw InputError("name the reports to merge");
    if (const fs::path* input = replacedInput(request)) {
        throw InputError(
            fmt::format("the merged report would replace \"{}\", which is one of its parts; name another "
                        "folder",
                        input->string()));
    }
    checkAllowedFolders(request.allowed);
    const Checkouts checkouts(request.reports, request.allowed);
    std::vector<fs::path> folders;
    std::vector<NamedReport> reports;
    for (const fs::path& named : request.reports) {
        if (const std::string why = checkouts.scopeOf(named).whyRefused(named); !why.empty()) {
            throw InputError(fmt::format("cannot read \"{}\": {}", named.string(), why));
        }
        const fs::path& folder = folders.emplace_back(reportFolderOf(named));
        reports.push_back({named.string(), readReportData(folder / reportDataName)});
    }
    SuiteResult merged = mergeResults(reports);

    ResultWriter writer(request.results, checkouts);
    if (ReportWriter* report = writer.report()) {
        for (size_t i = 0; i < reports.size(); ++i) {
            for (const std::string& name : picturesOf(reports[i].result)) {
                report->addPicture(readReportPicture(folders[i], name));
            }
        }
    }
    writer.finish(merged);
    return merged;
}

}  // namespace wavereel
