#include "job/running/run_state.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace wavereel {
namespace {

using Outcome = RunSummary::Outcome;

/// Not a std::exception, so that nothing between `checkpoint` and `attempt` takes it for a failure.
struct LeaveWork {};

}  // namespace

bool RunState::attempt(const SourceLocation& where, const std::function<void()>& work) {
    const auto failMachine = [&](const char* message) {
        // Every worker runs into the same full disk; one message is enough.
        const std::lock_guard lock(mutex_);
        if (summary_.outcome < Outcome::MachineFailed) observer_.report({Severity::Error, {}, message});
        summary_.outcome = std::max(summary_.outcome, Outcome::MachineFailed);
    };
    try {
        checkpoint();
        work();
        return true;
    } catch (const InputError& failure) {
        Diagnostics placed;
        placed.add(failure, where);
        for (const Diagnostic& diagnostic : placed.all()) report(diagnostic);
        const std::lock_guard lock(mutex_);
        summary_.outcome = std::max(summary_.outcome, Outcome::BadInput);
    } catch (const std::bad_alloc&) {
        failMachine("out of memory; try fewer --workers or a smaller --size");
    } catch (const std::exception& failure) {
        failMachine(failure.what());
    } catch (const LeaveWork&) {
        // `checkpoint` has recorded why.
    }
    return false;
}

void RunState::checkpoint() {
    const std::lock_guard lock(mutex_);
    if (observer_.shouldStop()) summary_.outcome = Outcome::Stopped;
    if (summary_.outcome >= Outcome::MachineFailed) throw LeaveWork();
}

void RunState::report(const Diagnostic& diagnostic) {
    const std::lock_guard lock(mutex_);
    const size_t before = reported_.all().size();
    reported_.add(diagnostic);
    if (reported_.all().size() > before) observer_.report(diagnostic);
}

void RunState::inputsRead(const InputFiles& inputs) {
    const std::lock_guard lock(mutex_);
    observer_.inputsRead(inputs);
}

void RunState::drawingWith(std::span<const DeviceInfo> devices, int workers) {
    const std::lock_guard lock(mutex_);
    if (summary_.workers == 0) {
        for (const DeviceInfo& device : devices) observer_.deviceChosen(device);
    }
    summary_.workers = std::max(summary_.workers, workers);
}

void RunState::listJobs(std::span<const Job> jobs) {
    const std::lock_guard lock(mutex_);
    for (const Job& job : jobs) summary_.jobs.push_back({.file = job.file, .output = job.output.path()});
}

void RunState::jobLoaded(const Job& job) {
    const std::lock_guard lock(mutex_);
    JobResult& result = summary_.jobs[job.number];
    const int64_t frames = countFrames(job.share);
    summary_.progress.frames += frames - std::exchange(result.progress.frames, frames);
    result.firstFile = job.firstFile();
    result.lastFile = job.output.fileFor(job.frames.last);
}

void RunState::addReused(const Job& job, int64_t frames) {
    const std::lock_guard lock(mutex_);
    summary_.jobs[job.number].progress.reused += frames;
    summary_.progress.reused += frames;
}

void RunState::addRendered(const Job& job) {
    const std::lock_guard lock(mutex_);
    ++summary_.jobs[job.number].progress.rendered;
    ++summary_.progress.rendered;
    observer_.progressed(summary_.progress);
}

void RunState::addTimes(const WorkTimes& times) {
    const std::lock_guard lock(mutex_);
    summary_.times += times;
}

void RunState::succeed(const Job& job, std::vector<std::string> devices) {
    const std::lock_guard lock(mutex_);
    JobResult& result = summary_.jobs[job.number];
    result.devices = std::move(devices);
    result.succeeded = true;
    observer_.jobSucceeded(result);
}

RunSummary RunState::summary() const {
    const std::lock_guard lock(mutex_);
    return summary_;
}

}  // namespace wavereel
