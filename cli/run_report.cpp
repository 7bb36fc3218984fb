#include "run_report.hpp"

#include <sys/resource.h>

#include <algorithm>

#include <fmt/format.h>

#include "console.hpp"
#include "core/machine.hpp"

namespace wavereel {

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

ProcessUsage processUsage() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const auto seconds = [](const timeval& time) { return static_cast<double>(time.tv_sec) + 1e-6 * time.tv_usec; };
    return {seconds(usage.ru_utime) + seconds(usage.ru_stime), int64_t{usage.ru_maxrss} * 1024};
}

std::string deviceNamed(const RunReport& report) {
    if (!report.device.empty()) return report.device;
    for (const JobResult& job : report.summary.jobs) {
        if (!job.devices.empty()) return job.devices.front();
    }
    return "none";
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
