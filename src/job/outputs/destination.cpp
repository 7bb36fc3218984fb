#include "job/outputs/destination.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/atomic_file.hpp"
#include "core/build_id.hpp"
#include "job/outputs/device_record.hpp"
#include "media/video/y4m.hpp"

namespace wavereel {
namespace {

class StillDestination : public Destination {
public:
    explicit StillDestination(const DestinationContext& context) : Destination(context) {}

    double timeOf(int64_t frame) const override {
        return run_.request.time.value_or(job_.reel->moment().value_or(Destination::timeOf(frame)));
    }

    FrameWriter open(FrameRange /*chunk*/, const DeviceInfo& /*device*/) override {
        return {[this](int64_t /*frame*/, const FrameView& pixels) {
            writeFileAtomically(job_.output.path(), encodePicture(pixels, *job_.picture));
        }};
    }
};

class StreamDestination : public Destination {
public:
    explicit StreamDestination(const DestinationContext& context) : Destination(context) {
        workload_.format = y4mFormat(context.request.bits);
    }

    FrameWriter open(FrameRange chunk, const DeviceInfo& /*device*/) override {
        return {[&run = run_, chunk](int64_t frame, const FrameView& pixels) {
            if (frame == chunk.first)
                run.request.stream(y4mHeader(run.job.reel->size(), run.job.reel->fps(), pixels.format));
            run.request.stream(y4mFrameHeader);
            run.request.stream(bytesOf(pixels.bytes.data(), pixels.bytes.size()));
        }};
    }
};

}  // namespace

std::function<void()> DestinationContext::whileWaiting() const {
    return [this, told = false]() mutable {
        if (!std::exchange(told, true)) {
            report({Severity::Note, {job.firstFile()}, "another run is writing this; waiting for it to end"});
        }
        wait();
    };
}

Hash DestinationContext::pictureKey(const Hash& content) const {
    return content.then(buildId()).then(std::to_string(static_cast<int>(renderer.raster)));
}

Destination::Destination(DestinationContext context) : run_(std::move(context)), job_(run_.job) {
    workload_.chunks = job_.share;
    if (!job_.picture) return;
    const PictureSettings& picture = *job_.picture;
    workload_.format = pixelFormatFor(picture);
    workload_.writerBytes = encoderMemoryBytes(picture, job_.reel->size());
    workload_.leastDiskBytes = leastFileBytes(picture, job_.reel->size());
    if (job_.reel->transparent() && !picture.alpha && !run_.request.sheet) {
        run_.report({Severity::Warning,
                     {job_.firstFile()},
                     fmt::format("{} has no transparency, so the background is black; PNG, WebP and EXR keep it",
                                 toString(picture.format))});
    }
}

bool Destination::reuseFrom(const std::string& record, int64_t frames) {
    const std::optional<DeviceInfo> device = recordedDevice(record, run_.renderer.device);
    if (device) workload_.reusedByDevice[describeDevice(*device)] += frames;
    return device.has_value();
}

std::unique_ptr<Destination> openDestination(const DestinationContext& context) {
    switch (context.job.output.kind()) {
        case OutputKind::Video: return openVideo(context);
        case OutputKind::Sequence: return openSequence(context);
        case OutputKind::Stream: return std::make_unique<StreamDestination>(context);
        case OutputKind::Picture: break;
    }
    return context.request.sheet ? openContactSheet(context) : std::make_unique<StillDestination>(context);
}

}  // namespace wavereel
