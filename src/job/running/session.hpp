#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/files.hpp"
#include "job/request.hpp"
#include "job/running/device_pool.hpp"
#include "job/running/work_times.hpp"

namespace wavereel {

/// Frames of all the jobs of a run. In a shard, only its own count.
struct Progress {
    int64_t frames = 0;
    int64_t rendered = 0;
    int64_t reused = 0;
};

struct JobResult {
    std::filesystem::path file;
    std::filesystem::path output;  ///< For a sequence, with the place of the number.
    /// The files at either end of the output, which differ only in a sequence. Empty if the job did not load.
    std::filesystem::path firstFile;
    std::filesystem::path lastFile;
    Progress progress;
    std::vector<std::string> devices;  ///< Those that drew its frames, in this run or an earlier one.
    bool succeeded = false;
};

struct RunSummary {
    /// From best to worst. After bad input the other jobs go on; after the other two nothing does.
    enum class Outcome { Done, BadInput, MachineFailed, Stopped };

    Outcome outcome = Outcome::Done;
    Progress progress;
    std::vector<JobResult> jobs;  ///< In the request's order.
    WorkTimes times;
    int workers = 0;  ///< The most that a job could use at once; 0 if nothing was drawn.
};

/// Hears how a run goes. Calls come from any thread, but one at a time.
class RunObserver {
public:
    virtual ~RunObserver() = default;

    /// Every error of the run comes here, as do warnings and notes.
    virtual void report(const Diagnostic& /*diagnostic*/) {}

    /// Every file that the jobs read or sought, before the first frame is drawn.
    virtual void inputsRead(const InputFiles& /*inputs*/) {}

    /// For each device, before the first frame is drawn; never if all are reused.
    virtual void deviceChosen(const DeviceInfo& /*device*/) {}

    virtual void progressed(const Progress& /*progress*/) {}
    virtual void jobSucceeded(const JobResult& /*result*/) {}

    /// Asked after every frame. A run that stops keeps what is finished, for the next one.
    virtual bool shouldStop() { return false; }
};

/// Renders requests, sharing the devices, their pipelines and the loaded assets among all their jobs.
class RenderSession {
public:
    /// Starts opening the devices in the background. If that fails, only a run that has something to draw fails.
    /// With `std::launch::deferred`, the first such run opens them.
    explicit RenderSession(RendererOptions options, std::launch opening = std::launch::async);
    ~RenderSession();

    /// Returns when every job has ended. Failures go to the observer and into the summary; none is thrown.
    RunSummary run(const RenderRequest& request, RunObserver& observer);

    /// Waits for them. Throws as `DevicePool` does.
    DevicePool& devices() const { return *devices_.get(); }

    const RendererOptions& rendererOptions() const { return options_; }
    AssetCache& assets() { return *assets_; }

private:
    RendererOptions options_;
    std::shared_future<std::unique_ptr<DevicePool>> devices_;
    std::unique_ptr<AssetCache> assets_;
};

}  // namespace wavereel
