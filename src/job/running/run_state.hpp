#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "job/job.hpp"
#include "job/running/pace.hpp"
#include "job/running/session.hpp"

namespace wavereel {

/// What the threads of a run share: its tallies, its observer, and whether to go on. Any thread may call anything.
class RunState {
public:
    /// A job's number, or none for the run as a whole.
    using Owner = std::optional<size_t>;

    /// `earlier` is as `RenderSession::run` takes it.
    RunState(RunObserver& observer, RunSummary earlier);

    /// Runs `work`, and returns whether it ran to its end. What it throws is reported, at the owner's file if it names
    /// no place, and decides the outcome.
    bool attempt(Owner owner, const std::function<void()>& work);

    /// Inside `attempt`, leaves the work if the run is to stop, or the owner's time is up.
    void checkpoint(Owner owner = {});

    /// Adds `seconds` to the clock of each job that is at work, and tells the observer.
    void tick(double seconds, std::optional<double> timeout);

    /// The observer hears no repeats: every job of a sweep has the same warnings.
    void report(Owner owner, const Diagnostic& diagnostic);
    void inputsRead(const InputFiles& inputs);
    void drawingWith(std::span<const DeviceInfo> devices, int workers);

    void listJobs(std::span<const Job> jobs);
    JobResult resultOf(size_t job) const;
    void enter(size_t job, JobStage stage);
    void restartClock(size_t job);
    void jobLoaded(const Job& job);
    void addReused(const Job& job, int64_t frames);
    void addRendered(const Job& job);
    void addTimes(const WorkTimes& times);
    void succeed(const Job& job, std::vector<std::string> devices);

    RunSummary summary() const;

private:
    // These need the lock.
    void record(Owner owner, const Diagnostic& diagnostic);
    void fail(Owner owner, RunOutcome outcome);
    void failMachine(Owner owner, const char* message);
    void end(JobResult& job);

    mutable std::mutex mutex_;
    RunObserver& observer_;
    RunSummary summary_;
    Diagnostics reported_;
    std::vector<double> secondsWorked_;  ///< By each job.
    Stopwatch clock_;
    Pace pace_;
};

}  // namespace wavereel
