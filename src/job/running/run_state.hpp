#pragma once

#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "job/job.hpp"
#include "job/running/session.hpp"

namespace wavereel {

/// What the threads of a run share: its tallies, its observer, and whether to go on. Any thread may call anything.
class RunState {
public:
    explicit RunState(RunObserver& observer) : observer_(observer) {}

    /// Runs `work`, and returns whether it ran to its end. What it throws is reported, at `where` if it names no
    /// place, and decides the outcome.
    bool attempt(const SourceLocation& where, const std::function<void()>& work);

    /// Inside `attempt`, leaves the work if the run is to stop.
    void checkpoint();

    /// Repeats are dropped: every job of a sweep has the same warnings.
    void report(const Diagnostic& diagnostic);
    void inputsRead(const InputFiles& inputs);
    void drawingWith(std::span<const DeviceInfo> devices, int workers);

    void listJobs(std::span<const Job> jobs);
    void jobLoaded(const Job& job);
    void addReused(const Job& job, int64_t frames);
    void addRendered(const Job& job);
    void addTimes(const WorkTimes& times);
    void succeed(const Job& job, std::vector<std::string> devices);

    RunSummary summary() const;

private:
    mutable std::mutex mutex_;
    RunObserver& observer_;
    RunSummary summary_;
    Diagnostics reported_;
};

}  // namespace wavereel
