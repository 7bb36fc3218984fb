// A video: segments in OUT.parts/, each named by the hash of all that decides its bytes, and joined at the end.

#include <functional>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/atomic_file.hpp"
#include "job/outputs/destination.hpp"
#include "job/outputs/join_receipt.hpp"
#include "job/outputs/parts_folder.hpp"
#include "job/outputs/segment_notes.hpp"
#include "media/container/join.hpp"
#include "media/container/segment.hpp"

namespace wavereel {
namespace {

std::string diskSpaceText(uintmax_t bytes) {
    const auto amount = static_cast<double>(bytes);
    if (amount >= 1e9) return fmt::format("{:.1f} GB", amount / 1e9);
    return amount >= 1e6 ? fmt::format("{:.1f} MB", amount / 1e6) : fmt::format("{:.1f} kB", amount / 1e3);
}

class VideoDestination : public Destination {
public:
    explicit VideoDestination(const DestinationContext& run)
        : Destination(run),
          settings_(*run.job.video),
          // Any two ranges of frames make the same file, so they all take the same lock.
          parts_(writeTarget(job_.output.path()), FrameList(),
                 run.request.shard ? PartsFolder::Access::Shared : PartsFolder::Access::Alone, run.whileWaiting()),
          join_{.settings = settings_,
                .firstFrame = job_.frames.first,
                .tracks = job_.reel->tracks(),
                .output = writeTarget(job_.output.path()),
                .scratch = parts_.path(),  // So that a killed run leaves nothing beside the output.
                .checkpoint = run_.checkpoint} {
        constexpr int64_t leastFrameBytes = 16;
        for (const FrameRange segment : job_.chunks) join_.segments.push_back(pathOf(segment));
        std::erase_if(workload_.chunks, [&](FrameRange segment) { return reuse(segment); });
        if (run.request.join && !workload_.chunks.empty()) requireEarlierJoin();
        workload_.chunks = inDrawingOrder(std::move(workload_.chunks));
        workload_.format = pixelFormatFor(settings_);
        workload_.writerThreads = settings_.threads;
        workload_.writerBytes = encoderMemoryBytes(settings_);
        workload_.leastDiskBytes = leastFrameBytes * (countFrames(workload_.chunks) + job_.frames.count());
        reportWhatTheFileCannotHold();
        sortEarlierSegments();
        if (!run.request.shard && !isJoined_) join_.sound = startSound(join_, job_.frames.count());
    }

    FrameWriter open(FrameRange chunk, const DeviceInfo& device) override {
        const std::shared_ptr<SegmentEncoder> encoder =
            openSegment(pathOf(chunk), settings_, segmentNoteText(run_, chunk, device));
        return {.write = [encoder](int64_t /*frame*/, const FrameView& pixels) { encoder->write(pixels); },
                .finish = [encoder] { encoder->finish(); }};
    }

    void finish() override {
        if (!run_.request.shard) complete();
        if (!run_.request.prune || others_.empty()) return;
        for (const auto& [segment, bytes] : others_) removeSegment(segment);
        run_.report({Severity::Note, {parts_.path()}, "removed " + othersText()});
    }

private:
    static void removeSegment(const std::filesystem::path& segment) {
        std::error_code error;
        if (!std::filesystem::remove(segment, error) && error) throwWriteError(segment, error.value());
    }

    void sortEarlierSegments() {
        others_ = parts_.segments();
        const FrameRange all{0, job_.reel->frameCount() - 1};
        if (!others_.empty() && job_.frames != all) {
            for (const FrameRange segment : chunksOf(job_, run_.request, FrameList(all))) {
                if (auto found = others_.extract(pathOf(segment))) ofWholeVideo_.insert(std::move(found.key()));
            }
        }
        for (const FrameRange segment : job_.chunks) others_.erase(pathOf(segment));
        if (others_.empty() || run_.request.prune) return;
        run_.report({Severity::Note, {parts_.path()}, "this keeps " + othersText() + "; --prune removes them"});
    }

    std::string othersText() const {
        uintmax_t total = 0;
        for (const auto& [segment, bytes] : others_) total += bytes;
        return diskSpaceText(total) + " of segments from other settings or earlier edits";
    }

    /// `--join` cannot draw the segments that are lacking, but an earlier one may have used them up.
    void requireEarlierJoin() {
        const std::optional<FramesByDevice> devices = readJoinReceipt(join_);
        if (!devices) {
            refuseIncompleteVideo(run_, workload_.chunks, parts_, std::bind_front(&VideoDestination::pathOf, this));
        }
        isJoined_ = true;
        workload_.chunks.clear();
        workload_.reusedByDevice = *devices;
        run_.report({Severity::Note, {job_.output.path()}, "this is joined already, and up to date"});
    }

    void join() {
        for (std::string& note : joinSegments(join_))
            run_.report({Severity::Note, {job_.output.path()}, std::move(note)});
        flushToDisk(job_.output.path());
        if (run_.request.join) writeJoinReceipt(join_, workload_.reusedByDevice);
    }

    void complete() {
        if (!isJoined_) join();
        if (job_.reel->isFilm()) return;  // It keeps its segments for the next edit.
        for (const std::filesystem::path& segment : join_.segments) {
            if (!ofWholeVideo_.contains(segment)) removeSegment(segment);
        }
    }

    std::filesystem::path pathOf(FrameRange segment) const {
        return parts_.segmentPath(run_.pictureKey(job_.reel->contentHash(segment)).then(fingerprint(settings_)));
    }

    bool reuse(FrameRange segment) {
        if (run_.request.fresh) return false;
        run_.checkpoint();
        const std::optional<SegmentInfo> found = inspectSegment(pathOf(segment), settings_);
        return found && found->frames == segment.count() && reuseFrom(found->note, segment.count());
    }

    void reportWhatTheFileCannotHold() const {
        const auto report = [&](Severity severity, std::string message) {
            run_.report({severity, {job_.output.path()}, std::move(message)});
        };
        if (const Size stored = storedSize(settings_); stored != settings_.size) {
            report(Severity::Note, fmt::format("this codec needs even sides, so the last row or column is repeated to "
                                               "make {}x{}",
                                               stored.width, stored.height));
        }
        if (job_.reel->transparent() && !settings_.alpha) {
            report(Severity::Warning, "this codec has no transparency; .mov, .webm, PNG, WebP and EXR keep it");
        }
        const VideoTracks& tracks = job_.reel->tracks();
        if (settings_.container == Container::Gif && !(tracks.audio.empty() && tracks.subtitles.empty())) {
            report(Severity::Note, "a GIF holds neither sound nor a subtitle track");
        }
    }

    const VideoSettings& settings_;
    PartsFolder parts_;
    JoinRequest join_;
    bool isJoined_ = false;  ///< By an earlier run.
    /// Earlier runs' segments that a render of all frames would use, if this is a look at some. They stay.
    std::set<std::filesystem::path> ofWholeVideo_;
    std::map<std::filesystem::path, uintmax_t> others_;  ///< The rest that this job has no use for, with their sizes.
};

}  // namespace

std::unique_ptr<Destination> openVideo(const DestinationContext& context) {
    return std::make_unique<VideoDestination>(context);
}

}  // namespace wavereel
