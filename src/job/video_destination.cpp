// A video: segments in OUT.parts/, each named by the hash of all that decides its bytes, and joined at the end.

#include <utility>

#include <fmt/core.h>

#include "job/destination.hpp"
#include "job/device_record.hpp"
#include "job/parts_folder.hpp"
#include "media/join.hpp"
#include "media/segment.hpp"

namespace wavereel {
namespace {

class SegmentWriter : public FrameWriter {
public:
    SegmentWriter(const std::filesystem::path& path, const VideoSettings& settings, const DeviceInfo& device)
        : encoder_(path, settings, recordOf(device)) {}

    void write(int64_t /*frame*/, const FrameView& pixels) override { encoder_.write(pixels); }
    void finish() override { encoder_.finish(); }

private:
    SegmentEncoder encoder_;
};

class VideoDestination : public Destination {
public:
    explicit VideoDestination(const DestinationContext& run)
        : Destination(run),
          job_(run.job),
          settings_(*run.job.video),
          // Any two ranges of frames make the same file, so they all take the same lock.
          parts_(job_.output.path(), {0, 0},
                 run.request.shard ? PartsFolder::Access::Shared : PartsFolder::Access::Alone, run.whileWaiting()) {
        constexpr int64_t leastFrameBytes = 16;
        Workload& work = editWorkload();
        std::erase_if(work.pieces, [&](FrameRange segment) { return reuse(segment); });
        work.pieces = inDrawingOrder(std::move(work.pieces));
        work.format = pixelFormatFor(settings_);
        work.writerThreads = settings_.threads;
        work.writerBytes = encoderMemoryBytes(settings_);
        work.leastDiskBytes = leastFrameBytes * (countFrames(work.pieces) + job_.frames.count());
        reportWhatTheFileCannotHold();
    }

    std::unique_ptr<FrameWriter> open(FrameRange piece, const DeviceInfo& device) override {
        return std::make_unique<SegmentWriter>(pathOf(piece), settings_, device);
    }

    void finish() override {
        if (context().request.shard) return;
        JoinRequest join{.settings = settings_,
                         .firstFrame = job_.frames.first,
                         .tracks = job_.reel->tracks(),
                         .onProgress = [this](double) { context().checkpoint(); }};
        for (const FrameRange& segment : job_.pieces) join.segments.push_back(pathOf(segment));
        parts_.publish(job_.output.path(), [&](const std::filesystem::path& staged) {
            join.output = staged;
            joinSegments(join);
        });

        // A film keeps its segments for the next edit. A look at some of its frames must not cost it the others.
        if (!job_.reel->isFilm()) {
            parts_.removeSegmentsExcept({});
        } else if (job_.frames.count() == job_.reel->frameCount()) {
            parts_.removeSegmentsExcept({join.segments.begin(), join.segments.end()});
        }
    }

private:
    std::filesystem::path pathOf(FrameRange segment) const {
        return parts_.segmentPath(context().pictureKey(job_.reel->contentHash(segment)).then(fingerprint(settings_)));
    }

    bool reuse(FrameRange segment) {
        if (context().request.fresh) return false;
        context().checkpoint();
        const std::optional<SegmentInfo> found = inspectSegment(pathOf(segment), settings_);
        if (!found || found->frames != segment.count()) return false;
        const std::optional<DeviceInfo> device = recordedDevice(found->note, context().renderer.device);
        if (device) editWorkload().reusedByDevice[describeDevice(*device)] += segment.count();
        return device.has_value();
    }

    void reportWhatTheFileCannotHold() const {
        const auto report = [&](Severity severity, std::string message) {
            context().report({severity, {job_.output.path()}, std::move(message)});
        };
        if (const Size stored = storedSize(settings_); stored != settings_.size) {
            report(Severity::Note, fmt::format("this codec needs even sides, so the last row or column is repeated to "
                                               "make {}x{}",
                                               stored.width, stored.height));
        }
        if (job_.reel->transparent() && !settings_.alpha) {
            report(Severity::Warning, "this codec has no transparency; .mov, .webm and PNG keep it");
        }
        const VideoTracks& tracks = job_.reel->tracks();
        if (settings_.container == Container::Gif && !(tracks.audio.empty() && tracks.subtitles.empty())) {
            report(Severity::Note, "a GIF holds neither sound nor a subtitle track");
        }
    }

    const Job& job_;
    const VideoSettings& settings_;
    PartsFolder parts_;
};

}  // namespace

std::unique_ptr<Destination> openVideo(const DestinationContext& context) {
    return std::make_unique<VideoDestination>(context);
}

}  // namespace wavereel
