#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "job/running/work_times.hpp"

// How far a run is and how it ended, as plain data.

namespace wavereel {

/// Frames of one job, or of all the jobs of a run. In a shard, only its own count.
struct Progress {
    int64_t frames = 0;
    int64_t rendered = 0;
    int64_t reused = 0;
    int64_t dropped = 0;         ///< Those that were left when their job ended.
    double framesPerSecond = 0;  ///< Of the run's drawing; 0 until it is known.

    int64_t done() const { return rendered + reused; }

    /// For drawing the frames that are neither done nor dropped. Empty until that can be told.
    std::optional<double> secondsLeft() const;
};

/// From best to worst. After a timeout or bad input the other jobs go on; after the last two nothing does.
enum class RunOutcome { Done, TimedOut, BadInput, MachineFailed, Stopped };

/// A job is `Queued` for its turn, and `Waiting` for another run, the device or the stream's reader.
enum class JobStage { Queued, Loading, Waiting, Drawing, Finishing, Ended };

/// "queued", "loading" and so on.
std::string_view toString(JobStage stage);

/// For work that was at this stage when its seconds ran out.
std::string timeoutMessage(double seconds, JobStage stage);

struct JobResult {
    std::filesystem::path file;
    std::filesystem::path output;  ///< For a sequence, with the place of the number.
    /// The files at either end of the output, which differ only in a sequence. Empty if the job did not load.
    std::filesystem::path firstFile;
    std::filesystem::path lastFile;
    Progress progress;
    std::vector<std::string> devices;  ///< Those that drew its frames, in this run or an earlier one.
    JobStage stage = JobStage::Queued;
    bool succeeded = false;
    /// What went wrong in this very job. One that the run never let finish has no failure of its own.
    std::optional<RunOutcome> failure;
    std::vector<Diagnostic> diagnostics;
};

struct RunSummary {
    RunOutcome outcome = RunOutcome::Done;
    Progress progress;
    std::vector<JobResult> jobs;          ///< In the request's order.
    std::vector<Diagnostic> diagnostics;  ///< Those that belong to no job.
    WorkTimes times;
    int workers = 0;  ///< The most that a job could use at once; 0 if nothing was drawn.
};

}  // namespace wavereel
