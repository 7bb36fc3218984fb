#include "job/destination.hpp"

#include <utility>

#include "core/atomic_file.hpp"
#include "core/build_id.hpp"
#include "media/png.hpp"
#include "media/y4m.hpp"

namespace wavereel {
namespace {

class StillWriter : public FrameWriter {
public:
    explicit StillWriter(std::filesystem::path path) : path_(std::move(path)) {}

    void write(int64_t /*frame*/, const FrameView& pixels) override { writeFileAtomically(path_, encodePng(pixels)); }

private:
    std::filesystem::path path_;
};

class StillDestination : public Destination {
public:
    explicit StillDestination(const DestinationContext& context) : Destination(context) {}

    double timeOf(int64_t frame) const override { return context().request.time.value_or(Destination::timeOf(frame)); }

    std::unique_ptr<FrameWriter> open(FrameRange /*piece*/, const DeviceInfo& /*device*/) override {
        return std::make_unique<StillWriter>(context().job.output.path());
    }
};

class StreamWriter : public FrameWriter {
public:
    StreamWriter(std::function<void(std::string_view)> stream, std::string header)
        : stream_(std::move(stream)), unwrittenHeader_(std::move(header)) {}

    void write(int64_t /*frame*/, const FrameView& pixels) override {
        stream_(std::exchange(unwrittenHeader_, {}).append(y4mFrameHeader));
        stream_({reinterpret_cast<const char*>(pixels.bytes.data()), pixels.bytes.size()});
    }

private:
    std::function<void(std::string_view)> stream_;
    std::string unwrittenHeader_;
};

class StreamDestination : public Destination {
public:
    explicit StreamDestination(const DestinationContext& context) : Destination(context) {
        editWorkload().format = PixelFormat::Yuv420;
        editWorkload().leastDiskBytes = 0;
    }

    std::unique_ptr<FrameWriter> open(FrameRange /*piece*/, const DeviceInfo& /*device*/) override {
        const Reel& reel = *context().job.reel;
        return std::make_unique<StreamWriter>(context().request.stream, y4mHeader(reel.size(), reel.fps()));
    }
};

}  // namespace

std::function<void()> DestinationContext::whileWaiting() const {
    return [this, told = false]() mutable {
        if (!std::exchange(told, true)) {
            report({Severity::Note, {job.firstFile()}, "another run is writing this; waiting for it to end"});
        }
        checkpoint();
    };
}

Hash DestinationContext::pictureKey(const Hash& content) const {
    return content.then(buildId()).then(std::to_string(static_cast<int>(renderer.raster)));
}

Destination::Destination(DestinationContext context) : context_(std::move(context)) {
    constexpr int64_t bestDeflateRatio = 1032;
    const Reel& reel = *context_.job.reel;
    workload_.pieces = context_.job.share;
    workload_.format = reel.transparent() ? PixelFormat::Rgba : PixelFormat::Rgb;
    const auto bytes = static_cast<int64_t>(frameBytes(reel.size(), workload_.format));
    workload_.writerBytes = 2 * bytes;
    workload_.leastDiskBytes = bytes / bestDeflateRatio + 1;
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
