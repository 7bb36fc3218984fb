#include "job/running/active_job.hpp"

#include <deque>
#include <utility>

#include <fmt/format.h>

#include "core/atomic_file.hpp"
#include "job/outputs/device_record.hpp"
#include "render/frame_plan.hpp"

namespace wavereel {
namespace {

/// One frame is drawn while the one before it is encoded. With several devices a worker may have more.
constexpr size_t framesInFlight = 2;

}  // namespace

ActiveJob::ActiveJob(Job job, const RenderRequest& request, const RendererOptions& renderer, RunState& run)
    : job_(std::move(job)),
      run_(run),
      destination_(openDestination({.job = job_,
                                    .request = request,
                                    .renderer = renderer,
                                    .report = [this](const Diagnostic& each) { run_.report(job_.number, each); },
                                    .checkpoint = [this] { checkpoint(); },
                                    .wait = [this] { checkpoint(true); }})),
      chunksLeft_(workload().chunks.size()) {
    checkpoint();
    refuseFullDisk();
    for (const auto& [device, frames] : workload().reusedByDevice) run_.addReused(job_, frames);
}

ActiveJob::~ActiveJob() {
    run_.enter(job_.number, JobStage::Ended);
}

void ActiveJob::checkpoint(bool waiting) {
    if (waiting_.exchange(waiting) != waiting) run_.enter(job_.number, waiting ? JobStage::Waiting : JobStage::Loading);
    run_.checkpoint(job_.number);
}

int64_t ActiveJob::bytesPerWorker() const {
    return workload().writerBytes + job_.reel->planningBytes() +
           static_cast<int64_t>(framesInFlight * frameBytes(job_.reel->size(), workload().format));
}

void ActiveJob::drawChunk(FrameRange chunk, Renderer& renderer) {
    WorkTimes times;
    run_.enter(job_.number, JobStage::Drawing);
    if (!run_.attempt(job_.number, [&] { drawFrames(chunk, renderer, times); })) failed_ = true;
    run_.addTimes(times);
    {
        const std::lock_guard lock(mutex_);
        drawnByDevice_[describeDevice(renderer.device())] += chunk.count();
    }
    if (--chunksLeft_ == 0 && !failed_) finish();
}

void ActiveJob::drawFrames(FrameRange chunk, Renderer& renderer, WorkTimes& times) {
    const bool isStream = job_.output.kind() == OutputKind::Stream;  // Whose reader may take its time.
    FrameWriter writer;
    std::deque<std::unique_ptr<PendingFrame>> pending;
    int64_t nextToSubmit = chunk.first;
    Stopwatch watch;
    for (int64_t frame = chunk.first; frame <= chunk.last; ++frame) {
        if (failed_) return;
        checkpoint();
        while (nextToSubmit <= chunk.last && (pending.size() < framesInFlight || renderer.hasRoom())) {
            const FramePlan plan = job_.reel->plan(destination_->timeOf(nextToSubmit++));
            times.planning += watch.lap();
            pending.push_back(renderer.submit(plan, workload().format, [&] { checkpoint(); }));
            times.submitting += watch.lap();
        }
        if (frame == chunk.first) writer = destination_->open(chunk, renderer.device());  // While that frame is drawn.
        times.encoding += watch.lap();

        const FrameView pixels = pending.front()->wait();
        times.waiting += watch.lap();
        if (isStream) run_.enter(job_.number, JobStage::Waiting);
        writer.write(frame, pixels);
        if (isStream) run_.enter(job_.number, JobStage::Drawing);
        pending.pop_front();
        times.encoding += watch.lap();
        run_.addRendered(job_);
    }
    writer.finish();
    times.encoding += watch.lap();
}

void ActiveJob::finish() {
    const Stopwatch watch;
    run_.enter(job_.number, JobStage::Finishing);
    if (!run_.attempt(job_.number, [&] { destination_->finish(); })) return;
    run_.addTimes({.joining = watch.seconds()});

    std::map<std::string, int64_t> framesByDevice = workload().reusedByDevice;
    for (const auto& [name, frames] : drawnByDevice_) framesByDevice[name] += frames;
    std::vector<std::string> devices;
    std::string mix;
    for (const auto& [name, frames] : framesByDevice) {
        devices.push_back(name);
        mix += fmt::format("{} by {}; ", frames, name);
    }
    if (devices.size() > 1) {
        run_.report(job_.number,
                    {Severity::Warning,
                     {job_.firstFile()},
                     "this output's frames were drawn by different devices or drivers, and may differ slightly: " +
                         mix + (drawnByDevice_.size() > 1 ? "--fresh with a --device of one kind" : "--fresh") +
                         " draws them all again"});
    }
    run_.succeed(job_, std::move(devices));
}

void ActiveJob::refuseFullDisk() const {
    std::error_code error;
    const std::filesystem::space_info disk = space(absolute(writeTarget(job_.firstFile())).parent_path(), error);
    const auto needed = static_cast<uintmax_t>(workload().leastDiskBytes);
    // Some network file systems give no figures but zeros.
    if (error || disk.capacity == 0 || disk.available >= needed) return;
    throw MachineError(
        fmt::format("cannot write \"{}\": it needs at least {} bytes, and the disk has {}; free some "
                    "space and run the same command again",
                    job_.firstFile().string(), needed, disk.available));
}

}  // namespace wavereel
