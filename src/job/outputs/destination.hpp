#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/image.hpp"
#include "job/job.hpp"
#include "render/renderer.hpp"

namespace wavereel {

/// Takes the frames of one chunk, in order, on one thread. Without `finish`, it leaves nothing half-written.
struct FrameWriter {
    std::function<void(int64_t frame, const FrameView& pixels)> write;  ///< The pixels are not needed afterwards.
    std::function<void()> finish = [] {};
};

/// What is left to do for an output, and what that takes.
struct Workload {
    std::vector<FrameRange> chunks;
    std::map<std::string, int64_t> reusedByDevice;  ///< Numbers of frames, by `describeDevice`.
    PixelFormat format = PixelFormat::Rgb;
    int writerThreads = 1;
    int64_t writerBytes = 0;
    int64_t leastDiskBytes = 0;  ///< What even a blank picture would need.
};

/// What a destination gets from the run. All of it outlives the destination.
struct DestinationContext {
    const Job& job;
    const RenderRequest& request;
    const RendererOptions& renderer;
    std::function<void(const Diagnostic&)> report;
    std::function<void()> checkpoint;  ///< Throws if the run is to stop.
    std::function<void()> wait;        ///< The same, and the job counts as waiting until the next `checkpoint`.

    /// For `PartsFolder`: says once that we wait for another run, and is a checkpoint.
    std::function<void()> whileWaiting() const;

    /// Of everything that decides the pixels of frames with this content, but for the device.
    Hash pictureKey(const Hash& content) const;
};

/// One kind of output: it finds what earlier runs finished, takes the frames that are missing, and completes the whole.
class Destination {
public:
    virtual ~Destination() = default;

    const Workload& workload() const { return workload_; }

    /// The time that a frame of a chunk shows.
    virtual double timeOf(int64_t frame) const { return frameTime(frame, job_.reel->fps()); }

    /// Several threads call this, each for a chunk of its own.
    virtual FrameWriter open(FrameRange chunk, const DeviceInfo& device) = 0;

    /// Called once, when every chunk is written.
    virtual void finish() {}

protected:
    /// Starts with the job's whole share still to do, and for pictures with what one file takes.
    explicit Destination(DestinationContext context);

    /// Counts frames as reused, and says so, if this run could have chosen the device that `record` names.
    bool reuseFrom(const std::string& record, int64_t frames);

    const DestinationContext run_;
    const Job& job_;
    Workload workload_;
};

/// For a loaded job. It may wait for another run on the same output. Throws MachineError.
std::unique_ptr<Destination> openDestination(const DestinationContext& context);

std::unique_ptr<Destination> openVideo(const DestinationContext& context);
std::unique_ptr<Destination> openSequence(const DestinationContext& context);
std::unique_ptr<Destination> openContactSheet(const DestinationContext& context);

}  // namespace wavereel
