#include "run_report.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "console.hpp"
#include "core/machine.hpp"
#include "job/outputs/device_record.hpp"

namespace wavereel {
namespace {

using NamedSeconds = std::vector<RenderStats::Pass>;

NamedSeconds workerSeconds(const WorkTimes& times) {
    return {{"planning", times.planning},
            {"submitting", times.submitting},
            {"waiting", times.waiting},
            {"encoding", times.encoding},
            {"joining", times.joining}};
}

const char* rasterName(const RenderStats& stats) {
    if (stats.raster.computeViews == 0) return "hardware";
    return stats.raster.hardwareViews == 0 ? "compute" : "compute and hardware";
}

struct ProcessUsage {
    double cpuSeconds = 0;
    int64_t peakBytes = 0;
};

ProcessUsage processUsage() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const auto seconds = [](const timeval& time) { return static_cast<double>(time.tv_sec) + 1e-6 * time.tv_usec; };
    return {seconds(usage.ru_utime) + seconds(usage.ru_stime), int64_t{usage.ru_maxrss} * 1024};
}

void addFrameCounts(nlohmann::ordered_json& object, const Progress& progress) {
    object["frames"] = progress.frames;
    object["frames_rendered"] = progress.rendered;
    object["frames_reused"] = progress.reused;
}

/// The device that drew in this run, or else one that drew what was reused.
std::string deviceNamed(const RunReport& report) {
    if (report.device) return describeDevice(*report.device);
    for (const JobResult& job : report.summary.jobs) {
        if (!job.devices.empty()) return job.devices.front();
    }
    return "none";
}

}  // namespace

std::string jsonOf(const RunReport& report) {
    nlohmann::ordered_json object{{"ok", report.summary.outcome == RunSummary::Outcome::Done},
                                  {"device", deviceNamed(report)}};
    addFrameCounts(object, report.summary.progress);
    object["seconds"] = report.seconds;
    object["jobs"] = nlohmann::ordered_json::array();
    for (const JobResult& job : report.summary.jobs) {
        nlohmann::ordered_json entry{{"ok", job.succeeded},
                                     {"scene", job.file.string()},
                                     {"output", job.output.string()},
                                     {"first_file", job.firstFile.string()},
                                     {"last_file", job.lastFile.string()},
                                     {"devices", job.devices}};
        addFrameCounts(entry, job.progress);
        object["jobs"].push_back(std::move(entry));
    }
    if (report.stats) {
        nlohmann::ordered_json& stats = object["stats"];
        stats["raster"] = rasterName(*report.stats);
        stats["hardware_reasons"] = report.stats->raster.hardwareReasons;
        stats["limit"] = limitOf(report.summary.times);
        stats["devices"] = report.stats->devices;
        stats["workers"] = report.summary.workers;
        for (const auto& [name, seconds] : report.stats->passes) stats["device_seconds"][name] = seconds;
        stats["submissions"] = report.stats->submissions;
        stats["longest_submission_seconds"] = report.stats->longestSubmission;
        for (const auto& [name, seconds] : workerSeconds(report.summary.times)) stats["worker_seconds"][name] = seconds;
        stats["recording_seconds"] = report.stats->recordingSeconds;
        stats["cpu_seconds"] = processUsage().cpuSeconds;
        stats["peak_bytes"] = processUsage().peakBytes;
    }
    // A file's name need not be UTF-8.
    return object.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

std::string statsTable(const RunReport& report) {
    const auto frames = static_cast<double>(std::max<int64_t>(1, report.summary.progress.rendered));
    std::string table;
    const auto addSection = [&](const std::string& title, const NamedSeconds& rows) {
        table += fmt::format("{:<36}{:>10}{:>10}\n", title, "ms/frame", "total s");
        for (const auto& [name, seconds] : rows) {
            table += fmt::format("  {:<34}{:>10.3f}{:>10.2f}\n", name, 1000 * seconds / frames, seconds);
        }
    };
    addSection(fmt::format("Device, {} rasteriser", rasterName(*report.stats)), report.stats->passes);
    table += fmt::format("  {} for {}, the longest of {:.3f} ms\n", counted(report.stats->submissions, "submission"),
                         counted(report.stats->frames, "frame"), 1000 * report.stats->longestSubmission);
    if (report.stats->devices > 1) table += fmt::format("  summed over {} devices\n", report.stats->devices);
    for (const std::string& reason : report.stats->raster.hardwareReasons)
        table += "  not in compute: " + reason + '\n';
    NamedSeconds workers = workerSeconds(report.summary.times);
    workers.insert(workers.begin() + 2, {"  of which recording, in turn", report.stats->recordingSeconds});
    addSection("Host, summed over " + counted(report.summary.workers, "worker"), workers);

    const ProcessUsage usage = processUsage();
    return table + fmt::format("{:.1f} of {} busy, {} MB at the peak; limited by {}\n",
                               usage.cpuSeconds / report.seconds, counted(thisMachine().cores, "core"),
                               usage.peakBytes / 1'000'000, limitOf(report.summary.times));
}

}  // namespace wavereel
