#pragma once

#include <future>
#include <memory>

#include "core/error.hpp"
#include "core/files.hpp"
#include "job/request.hpp"
#include "job/running/device_pool.hpp"
#include "job/running/run_summary.hpp"

namespace wavereel {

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

    /// If so, `ticked` is called many times a second, also while no frame is finished. What it throws fails the run.
    virtual bool wantsTicks() const { return false; }
    virtual void ticked(const RunSummary& /*soFar*/) {}

    /// A job has passed the request's timeout, and its threads may never come back. To be rid of them, end the
    /// process here, and have a new one run the same request with this summary. If this returns, the job still stops
    /// at its next frame.
    virtual void timedOut(const RunSummary& /*soFar*/) {}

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
    /// The jobs that had ended in `earlier`, which is from `RunObserver::timedOut`, keep their results.
    RunSummary run(const RenderRequest& request, RunObserver& observer, RunSummary earlier = {});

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
