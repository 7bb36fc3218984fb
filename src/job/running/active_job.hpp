#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "job/outputs/destination.hpp"
#include "job/running/run_state.hpp"

namespace wavereel {

/// A job from when its output is opened until its last chunk is done. The workers that draw it own it together.
class ActiveJob {
public:
    /// Takes a loaded job, finds what can be reused, and refuses a disk that is plainly too full. It may wait for
    /// another run on the same output. Call it inside `RunState::attempt`.
    ActiveJob(Job job, const RenderRequest& request, const RendererOptions& renderer, RunState& run);
    ~ActiveJob();

    const Workload& workload() const { return destination_->workload(); }

    /// The memory that drawing one chunk takes.
    int64_t bytesPerWorker() const;

    bool failed() const { return failed_; }

    /// Draws and writes one of the workload's chunks. Whoever does the last one also finishes the job.
    void drawChunk(FrameRange chunk, Renderer& renderer);

    /// Completes the output.
    void finish();

private:
    void drawFrames(FrameRange chunk, Renderer& renderer, WorkTimes& times);
    void refuseFullDisk() const;
    void checkpoint(bool waiting = false);

    Job job_;
    RunState& run_;
    std::atomic<bool> waiting_ = false;  ///< For another run on the same output.
    std::unique_ptr<Destination> destination_;
    std::atomic<size_t> chunksLeft_;
    std::atomic<bool> failed_ = false;
    std::mutex mutex_;
    std::map<std::string, int64_t> drawnByDevice_;
};

}  // namespace wavereel
