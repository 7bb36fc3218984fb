#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

#include <fmt/format.h>

#include "commands.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "interrupts.hpp"
#include "job/outputs/device_record.hpp"
#include "job/running/input_watcher.hpp"
#include "job/running/session.hpp"
#include "progress_display.hpp"
#include "progress_events.hpp"
#include "restart.hpp"
#include "restart_memory.hpp"
#include "run_json.hpp"

namespace wavereel {
namespace {

constexpr std::chrono::duration<double> pollInterval(0.1);

void checkStreamOptions(const RenderCommand& command) {
    if (command.json) throw InputError("--json and \"-o -\" would share standard output");
    if (command.progress == "json") throw InputError("--progress json and \"-o -\" would share standard output");
    if (command.watch) throw InputError("--watch needs a file to write, not a stream");
    if (isatty(STDOUT_FILENO) != 0) {
        throw InputError("\"-o -\" writes a y4m video to standard output; pipe it to a program or into a file");
    }
}

RenderRequest requestFor(const RenderCommand& command) {
    constexpr double latestSeconds = 1e9;
    RenderRequest request = command.request;
    if (command.time) {
        request.time = numberFrom<double>(*command.time);
        if (!request.time) request.reel.moment = *command.time;
    }
    if (request.time && !(*request.time >= 0 && *request.time <= latestSeconds)) {
        throw InputError(fmt::format("--time takes seconds from 0 to {:.0f}, not {}", latestSeconds, *request.time));
    }
    if (command.stats && command.watch) throw InputError("--stats measures one render, so it does not go with --watch");
    if (request.join && command.watch) throw InputError("--join draws nothing, so it does not go with --watch");
    if (command.progress != "auto" && command.progress != "json" && command.progress != "none") {
        throw InputError(fmt::format("--progress takes auto, json or none, not \"{}\"", command.progress));
    }
    checkTimeout(request.timeout);
    if (request.output == "-") checkStreamOptions(command);

    request.stream = printOutput;
    if (command.size) request.reel.size = parseSize(*command.size);
    if (command.view) request.reel.view = parseView(*command.view);
    request.reel.view.frusta = command.frusta;
    if (command.sweep) request.sweep = parseSweep(*command.sweep);
    if (command.frames) request.frames = parseFrames(*command.frames);
    if (command.sheet) request.sheet = parseSheet(*command.sheet);
    if (command.passes) request.reel.aovs = parsePasses(*command.passes);
    if (command.shard) request.shard = parseShard(*command.shard);
    return request;
}

/// Tells the user how one run goes, and stops it on a signal or, with `--watch`, when an input changes.
class ConsoleObserver : public RunObserver {
public:
    /// `restart` may be null without a timeout.
    ConsoleObserver(const RenderCommand& command, Restart* restart) : command_(command), restart_(restart) {
        if (command.progress == "json") events_.emplace();
        if (restart == nullptr) return;
        if (const std::string state = restart->takeState(); !state.empty()) {
            memory_ = unpacked<RenderMemory>(state);
        } else if (command.watch) {
            // All that is known of a job that hangs as it loads.
            for (const auto& file : command.request.files)
                memory_.watched.emplace_back(file, InputWatcher::contentNow(file));
        }
    }

    void report(const Diagnostic& diagnostic) override {
        if (command_.quiet && diagnostic.severity == Severity::Note) return;
        progress_.clear();
        printDiagnostic(diagnostic);
    }

    void inputsRead(const InputFiles& inputs) override {
        if (!command_.watch) return;
        watcher_.emplace(inputs);
        for (const auto& [file, content] : memory_.watched) watcher_->add(file, content);
        memory_.watched.insert(memory_.watched.end(), inputs.all().begin(), inputs.all().end());
    }

    void deviceChosen(const DeviceInfo& device) override {
        if (memory_.device.empty()) memory_.device = describeDevice(device);
        say("Rendering on " + describeDevice(device));
    }

    void progressed(const Progress& progress) override {
        if (!command_.quiet && command_.progress == "auto") progress_.update(progress);
    }

    bool wantsTicks() const override { return events_.has_value(); }

    void ticked(const RunSummary& soFar) override {
        if (events_) events_->update(soFar, memory_.clock.seconds());
    }

    void timedOut(const RunSummary& soFar) override {
        memory_.summary = soFar;
        restart_->again(packed(memory_));
    }

    void jobSucceeded(const JobResult& job) override {
        std::string line = command_.request.join ? "Finished " : "Wrote ";
        if (command_.shard) line = fmt::format("Shard {} of ", *command_.shard);
        line += job.output == "-" ? "the stream" : job.firstFile.string();
        if (job.lastFile != job.firstFile) line += " to " + job.lastFile.string();
        line += ": " + counted(job.progress.frames, "frame");
        if (job.progress.reused > 0) line += fmt::format(", {} reused", job.progress.reused);
        if (job.progress.rendered == 0 && job.devices.size() == 1) line += " from " + job.devices.front();
        say(line);
    }

    bool shouldStop() override {
        if (watcher_ && !changed_ && sincePoll_.seconds() >= pollInterval.count()) {
            changed_ = watcher_->poll();
            sincePoll_.lap();
        }
        return interrupted() || changed_;
    }

    void say(const std::string& line) {
        progress_.clear();
        if (!command_.quiet) printMessage(line + '\n');
    }

    std::string whyStopped() const {
        if (interrupted()) return fmt::format("interrupted by signal {}", interruptingSignal());
        return changed_ ? fmt::format("\"{}\" changed", changed_->string()) : "";
    }

    void printJson(const RunReport& report) {
        if (events_) events_->finish(report.summary, report.seconds);
        if (command_.json && !(events_ && events_->broken())) printOutput(summaryJson(report));
    }

    void clearProgress() { progress_.clear(); }
    const RenderMemory& memory() const { return memory_; }
    bool watching() const { return watcher_.has_value(); }
    const std::optional<std::filesystem::path>& changed() const { return changed_; }

private:
    const RenderCommand& command_;
    Restart* restart_;
    ProgressDisplay progress_;
    std::optional<ProgressEvents> events_;
    RenderMemory memory_;
    std::optional<InputWatcher> watcher_;
    std::optional<std::filesystem::path> changed_;
    Stopwatch sincePoll_;
};

void printEnding(const RunReport& report, ConsoleObserver& console) {
    const RunSummary& summary = report.summary;
    console.clearProgress();
    if (report.stats) printMessage(statsTable(report));

    const auto failed = std::ranges::count(summary.jobs, false, &JobResult::succeeded);
    const int64_t rendered = summary.progress.rendered;
    if (interrupted()) {
        console.say("Interrupted; the same command resumes a video or a sequence");
    } else if (summary.outcome == RunOutcome::Done && rendered > 0) {
        const std::string rate = fmt::format(", {:.1f} frames/s", static_cast<double>(rendered) / report.seconds);
        console.say(fmt::format("Rendered {} in {}{}", counted(rendered, "frame"), durationText(report.seconds),
                                rendered > 1 ? rate : ""));
    } else if (failed > 0 && summary.outcome < RunOutcome::MachineFailed && summary.jobs.size() > 1) {
        printDiagnostic({.message = fmt::format("{} of {} jobs failed", failed, summary.jobs.size())});
    }
    console.printJson(report);
    flushOutput();
}

int renderOnce(const RenderCommand& command, const RenderRequest& request, RenderSession& session,
               ConsoleObserver& console) {
    const RenderMemory& memory = console.memory();
    const bool restarted = !memory.summary.jobs.empty();  // Then the device's figures so far are lost.
    RunReport report{.summary = session.run(request, console, memory.summary),
                     .seconds = memory.clock.seconds(),
                     .device = memory.device,
                     .whyStopped = console.whyStopped()};
    if (command.stats && !report.device.empty() && !restarted) report.stats = session.devices().stats();
    printEnding(report, console);

    switch (report.summary.outcome) {
        case RunOutcome::TimedOut: return exit_status::timedOut;
        case RunOutcome::BadInput: return exit_status::badInput;
        case RunOutcome::MachineFailed: return exit_status::machineFailed;
        default: return exit_status::done;
    }
}

int renderUntilDone(const RenderCommand& command) {
    const RenderRequest request = requestFor(command);
    const RendererOptions renderer{.device = command.device,
                                   .raster = parseRaster(command.raster),
                                   .timePasses = command.stats,
                                   .split = command.split,
                                   .mostSoftwareDevices = request.workers};
    catchInterrupts();
    std::optional<Restart> restart;
    if (request.timeout) restart.emplace();
    // Static, and so never torn down: see main().
    static RenderSession session(renderer, request.join ? std::launch::deferred : std::launch::async);

    while (true) {
        ConsoleObserver console(command, restart ? &*restart : nullptr);
        const int status = renderOnce(command, request, session, console);
        // No edit of a scene mends the machine, or a command that was refused before any file was read.
        if (!console.watching() || status == exit_status::machineFailed) return status;

        if (!console.shouldStop()) console.say("Watching for changes; Ctrl-C ends it");
        while (!console.shouldStop()) std::this_thread::sleep_for(pollInterval);
        if (interrupted()) return status;
        console.say(fmt::format("\n{} changed", console.changed()->filename().string()));
    }
}

}  // namespace

Raster parseRaster(const std::string& name) {
    if (name == "auto") return Raster::Auto;
    if (name == "hardware") return Raster::Hardware;
    if (name == "compute") return Raster::Compute;
    throw InputError(fmt::format("--raster takes auto, hardware or compute, not \"{}\"", name));
}

void checkTimeout(std::optional<double> seconds) {
    if (seconds && !(std::isfinite(*seconds) && *seconds > 0)) {
        throw InputError(fmt::format("--timeout takes seconds above 0, not {}", *seconds));
    }
}

void printRefusal(const InputError& failure) {
    printOutput(summaryJson({.summary = {.outcome = RunOutcome::BadInput, .diagnostics = failure.diagnostics()}}));
}

int runRender(const RenderCommand& command) {
    try {
        return renderUntilDone(command);
    } catch (const InputError& failure) {
        if (command.json) printRefusal(failure);
        throw;
    }
}

}  // namespace wavereel
