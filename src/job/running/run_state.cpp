#include "job/running/run_state.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include <fmt/format.h>

namespace wavereel {
namespace {

/// Not a std::exception, so that nothing between `checkpoint` and `attempt` takes it for a failure.
struct LeaveWork {};

bool isAtWork(JobStage stage) {
    return stage == JobStage::Loading || stage == JobStage::Drawing || stage == JobStage::Finishing;
}

}  // namespace

RunState::RunState(RunObserver& observer, RunSummary earlier) : observer_(observer), summary_(std::move(earlier)) {
    summary_.outcome = RunOutcome::Done;
    summary_.workers = 0;
    for (const Diagnostic& diagnostic : summary_.diagnostics) reported_.add(diagnostic);
    for (JobResult& job : summary_.jobs) {
        for (const Diagnostic& diagnostic : job.diagnostics) reported_.add(diagnostic);
        // One that did not load is tried again, since what it sought is among the run's inputs.
        if (job.stage != JobStage::Ended || (job.firstFile.empty() && job.failure != RunOutcome::TimedOut)) {
            job.stage = JobStage::Queued;
            job.failure.reset();
        }
        summary_.outcome = std::max(summary_.outcome, job.failure.value_or(RunOutcome::Done));
    }
}

bool RunState::attempt(Owner owner, const std::function<void()>& work) {
    try {
        checkpoint(owner);
        work();
        return true;
    } catch (const InputError& failure) {
        const std::lock_guard lock(mutex_);
        Diagnostics placed;
        placed.add(failure, {owner ? summary_.jobs[*owner].file.string() : ""});
        for (const Diagnostic& diagnostic : placed.all()) record(owner, diagnostic);
        fail(owner, RunOutcome::BadInput);
    } catch (const std::bad_alloc&) {
        const std::lock_guard lock(mutex_);
        failMachine(owner, "out of memory; try fewer --workers or a smaller --size");
    } catch (const std::exception& failure) {
        const std::lock_guard lock(mutex_);
        failMachine(owner, failure.what());
    } catch (const LeaveWork&) {
        // The reason has been recorded.
    }
    return false;
}

void RunState::checkpoint(Owner owner) {
    const std::lock_guard lock(mutex_);
    if (observer_.shouldStop()) summary_.outcome = RunOutcome::Stopped;
    if (summary_.outcome >= RunOutcome::MachineFailed) throw LeaveWork();
    if (owner && summary_.jobs[*owner].failure == RunOutcome::TimedOut) throw LeaveWork();
}

void RunState::tick(double seconds, std::optional<double> timeout) {
    const std::lock_guard lock(mutex_);
    try {
        for (size_t number = 0; timeout && number < secondsWorked_.size(); ++number) {
            JobResult& job = summary_.jobs[number];
            if (isAtWork(job.stage)) secondsWorked_[number] += seconds;
            if (!isAtWork(job.stage) || secondsWorked_[number] <= *timeout) continue;
            std::string message = timeoutMessage(*timeout, job.stage);
            // The jobs of a sweep have one file, and only their outputs tell them apart.
            if (summary_.jobs.size() > 1) message += fmt::format("; \"{}\" is not finished", job.output.string());
            record(number, {.where = {job.file}, .message = std::move(message)});
            fail(number, RunOutcome::TimedOut);
            end(job);
            observer_.timedOut(summary_);
        }
        observer_.ticked(summary_);
    } catch (const std::exception& failure) {
        failMachine({}, failure.what());
    }
}

void RunState::report(Owner owner, const Diagnostic& diagnostic) {
    const std::lock_guard lock(mutex_);
    record(owner, diagnostic);
}

void RunState::record(Owner owner, const Diagnostic& diagnostic) {
    std::vector<Diagnostic>& own = owner ? summary_.jobs[*owner].diagnostics : summary_.diagnostics;
    if (std::ranges::find(own, diagnostic) == own.end()) own.push_back(diagnostic);
    const size_t before = reported_.all().size();
    reported_.add(diagnostic);
    if (reported_.all().size() > before) observer_.report(diagnostic);
}

void RunState::fail(Owner owner, RunOutcome outcome) {
    summary_.outcome = std::max(summary_.outcome, outcome);
    if (owner) summary_.jobs[*owner].failure = std::max(summary_.jobs[*owner].failure.value_or(outcome), outcome);
}

void RunState::failMachine(Owner owner, const char* message) {
    // Every worker runs into the same full disk; one message is enough, and the other jobs count as stopped by it.
    if (summary_.outcome >= RunOutcome::MachineFailed) return;
    record(owner, {.message = message});
    fail(owner, RunOutcome::MachineFailed);
}

void RunState::end(JobResult& job) {
    job.stage = JobStage::Ended;
    const int64_t left = job.progress.frames - job.progress.done();
    summary_.progress.dropped += left - std::exchange(job.progress.dropped, left);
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
    secondsWorked_.resize(jobs.size());
    if (!summary_.jobs.empty()) return;
    for (const Job& job : jobs) summary_.jobs.push_back({.file = job.file, .output = job.output.path()});
}

JobResult RunState::resultOf(size_t job) const {
    const std::lock_guard lock(mutex_);
    return summary_.jobs[job];
}

void RunState::enter(size_t job, JobStage stage) {
    const std::lock_guard lock(mutex_);
    JobResult& result = summary_.jobs[job];
    if (stage == JobStage::Ended || result.stage == JobStage::Ended) {
        end(result);
        return;
    }
    if (result.stage == JobStage::Waiting && stage == JobStage::Loading) pace_.skip();  // Another run held it up.
    result.stage = stage;
}

void RunState::restartClock(size_t job) {
    const std::lock_guard lock(mutex_);
    secondsWorked_[job] = 0;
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
    pace_.skip();
}

void RunState::addRendered(const Job& job) {
    const std::lock_guard lock(mutex_);
    ++summary_.jobs[job.number].progress.rendered;
    ++summary_.progress.rendered;
    pace_.addFrame(clock_.seconds(), summary_.workers);
    summary_.progress.framesPerSecond = pace_.framesPerSecond();
    observer_.progressed(summary_.progress);
}

void RunState::addTimes(const WorkTimes& times) {
    const std::lock_guard lock(mutex_);
    summary_.times += times;
}

void RunState::succeed(const Job& job, std::vector<std::string> devices) {
    const std::lock_guard lock(mutex_);
    JobResult& result = summary_.jobs[job.number];
    if (result.failure) return;  // Its time ran out first.
    end(result);
    result.devices = std::move(devices);
    result.succeeded = true;
    observer_.jobSucceeded(result);
}

RunSummary RunState::summary() const {
    const std::lock_guard lock(mutex_);
    return summary_;
}

}  // namespace wavereel
