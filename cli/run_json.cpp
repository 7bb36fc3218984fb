#include "run_json.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

namespace wavereel {
namespace {

using Printed = nlohmann::ordered_json;

constexpr int renderJsonVersion = 1;

Printed eventNamed(const char* name) {
    return {{"version", renderJsonVersion}, {"event", name}};
}

std::string lineOf(const Printed& event) {
    return event.dump(-1, ' ', false, Printed::error_handler_t::replace) + '\n';
}

double toTheMillisecond(double seconds) {
    return std::round(seconds * 1000) / 1000;
}

Printed progressEvent(const RunSummary& run, double seconds, JobStage stage) {
    Printed event = eventNamed("progress");
    event["stage"] = toString(stage);
    event["frames_done"] = run.progress.done();
    event["frames"] = run.progress.frames;
    event["frames_reused"] = run.progress.reused;
    event["jobs_done"] = std::ranges::count(run.jobs, true, &JobResult::succeeded);
    event["jobs_failed"] =
        std::ranges::count_if(run.jobs, [](const JobResult& job) { return job.failure.has_value(); });
    event["jobs"] = run.jobs.size();
    event["seconds"] = toTheMillisecond(seconds);
    event["seconds_left"] = nullptr;
    event["job"] = nullptr;
    return event;
}

Printed messageOf(const Diagnostic& diagnostic) {
    constexpr std::array severities{"note", "warning", "error"};
    const SourceLocation& where = diagnostic.where;
    return {{"severity", severities.at(static_cast<size_t>(diagnostic.severity))},
            {"file", where.file.empty() ? Printed() : Printed(where.file)},
            {"line", where.line > 0 ? Printed(where.line) : Printed()},
            {"column", where.column > 0 ? Printed(where.column) : Printed()},
            {"message", diagnostic.message}};
}

Printed messagesOf(const std::vector<Diagnostic>& diagnostics) {
    Printed messages = Printed::array();
    for (const Diagnostic& diagnostic : diagnostics) messages.push_back(messageOf(diagnostic));
    return messages;
}

Printed firstErrorIn(const std::vector<Diagnostic>& diagnostics) {
    const auto found = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
    return found == diagnostics.end() ? Printed() : messageOf(*found);
}

/// What gave the run its outcome.
Printed causeOf(const RunReport& report) {
    const RunSummary& run = report.summary;
    if (run.outcome == RunOutcome::Stopped) return messageOf({.message = report.whyStopped});
    if (Printed error = firstErrorIn(run.diagnostics); !error.is_null()) return error;
    const auto culprit = std::ranges::find(run.jobs, std::optional(run.outcome), &JobResult::failure);
    return culprit == run.jobs.end() ? Printed() : firstErrorIn(culprit->diagnostics);
}

const char* statusNamed(RunOutcome outcome) {
    constexpr std::array names{"done", "timed_out", "bad_input", "machine_failed", "stopped"};
    return names.at(static_cast<size_t>(outcome));
}

const char* statusNamed(const JobResult& job) {
    if (job.succeeded) return statusNamed(RunOutcome::Done);
    if (job.failure) return statusNamed(*job.failure);
    return job.progress.done() > 0 ? statusNamed(RunOutcome::Stopped) : "not_started";
}

void addFrameCounts(Printed& object, const Progress& progress) {
    object["frames"] = progress.frames;
    object["frames_rendered"] = progress.rendered;
    object["frames_reused"] = progress.reused;
}

Printed jobEntry(const JobResult& job, const Printed& runsCause) {
    Printed entry{{"ok", job.succeeded},
                  {"status", statusNamed(job)},
                  {"error", job.succeeded ? Printed()
                            : job.failure ? firstErrorIn(job.diagnostics)
                                          : runsCause},
                  {"scene", job.file.string()},
                  {"output", job.output.string()},
                  {"first_file", job.firstFile.string()},
                  {"last_file", job.lastFile.string()},
                  {"devices", job.devices}};
    addFrameCounts(entry, job.progress);
    entry["messages"] = messagesOf(job.diagnostics);
    return entry;
}

Printed statsEntry(const RenderStats& device, const RunSummary& run) {
    Printed stats;
    stats["raster"] = rasterName(device);
    stats["hardware_reasons"] = device.raster.hardwareReasons;
    stats["limit"] = limitOf(run.times);
    stats["devices"] = device.devices;
    stats["workers"] = run.workers;
    for (const auto& [name, seconds] : device.passes) stats["device_seconds"][name] = seconds;
    stats["submissions"] = device.submissions;
    stats["longest_submission_seconds"] = device.longestSubmission;
    for (const auto& [name, seconds] : workerSeconds(run.times)) stats["worker_seconds"][name] = seconds;
    stats["recording_seconds"] = device.recordingSeconds;
    stats["cpu_seconds"] = processUsage().cpuSeconds;
    stats["peak_bytes"] = processUsage().peakBytes;
    return stats;
}

}  // namespace

std::string progressJson(const RunSummary& run, double seconds) {
    const auto job = std::ranges::find_if(run.jobs, [](const JobResult& each) {
        return each.stage != JobStage::Queued && each.stage != JobStage::Ended;
    });
    const bool found = job != run.jobs.end();
    Printed event = progressEvent(run, seconds, found ? job->stage : JobStage::Waiting);
    // With no frame left, all that remains is to join, which takes who knows how long.
    if (const std::optional<double> left = run.progress.secondsLeft(); left > 0.0) {
        event["seconds_left"] = toTheMillisecond(*left);
    }
    if (found) {
        event["job"] = {{"index", job - run.jobs.begin()},
                        {"scene", job->file.string()},
                        {"output", job->output.string()},
                        {"frames_done", job->progress.done()},
                        {"frames", job->progress.frames}};
    }
    return lineOf(event);
}

std::string finalProgressJson(const RunSummary& run, double seconds) {
    Printed event = progressEvent(run, seconds, JobStage::Ended);
    event["seconds_left"] = 0;
    return lineOf(event);
}

std::string summaryJson(const RunReport& report) {
    const RunSummary& run = report.summary;
    const Printed cause = causeOf(report);
    Printed event = eventNamed("summary");
    event["ok"] = run.outcome == RunOutcome::Done;
    event["status"] = statusNamed(run.outcome);
    event["error"] = cause;
    event["device"] = deviceNamed(report);
    addFrameCounts(event, run.progress);
    event["seconds"] = report.seconds;
    event["jobs"] = Printed::array();
    for (const JobResult& job : run.jobs) event["jobs"].push_back(jobEntry(job, cause));
    event["messages"] = messagesOf(run.diagnostics);
    if (report.stats) event["stats"] = statsEntry(*report.stats, run);
    return lineOf(event);
}

}  // namespace wavereel
