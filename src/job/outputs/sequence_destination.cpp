// A sequence of pictures, in which each file carries a stamp that says what it shows.

#include <set>

#include "core/atomic_file.hpp"
#include "job/outputs/destination.hpp"
#include "job/outputs/device_record.hpp"
#include "job/outputs/frame_stamp.hpp"
#include "job/outputs/parts_folder.hpp"
#include "job/outputs/sequence_tail.hpp"

namespace wavereel {
namespace {

class SequenceDestination : public Destination {
public:
    explicit SequenceDestination(const DestinationContext& run)
        : Destination(run),
          parts_(job_.output.path(), job_.frames,
                 run.request.shard ? PartsFolder::Access::Shared : PartsFolder::Access::Alone, run.whileWaiting()) {
        const std::set<int64_t> present = framesPresentFrom(job_.frames.first);
        workload_.chunks.clear();
        int64_t newFiles = 0;
        for (const FrameRange& chunk : job_.share) {
            for (int64_t frame = chunk.first; frame <= chunk.last; ++frame) {
                if (!present.contains(frame)) {
                    ++newFiles;
                } else if (reuse(frame)) {
                    continue;
                }
                if (frame > chunk.first && !workload_.chunks.empty() && workload_.chunks.back().last == frame - 1) {
                    workload_.chunks.back().last = frame;
                } else {
                    workload_.chunks.push_back({frame, frame});
                }
            }
        }
        workload_.leastDiskBytes *= newFiles;
    }

    FrameWriter open(FrameRange /*chunk*/, const DeviceInfo& device) override {
        return {[this, record = recordOf(device)](int64_t frame, const FrameView& pixels) {
            FrameStamp stamp = stampFor(frame);
            stamp.device = record;
            const std::string picture = encodeSealedPicture(pixels, *job_.picture, stampText(stamp));
            // Staged in the parts folder, so that a killed run leaves nothing among the frames.
            AtomicFile file(job_.output.fileFor(frame), parts_.path());
            file.write(picture);
            file.commit();
        }};
    }

    void finish() override {
        const std::set<int64_t> tail = framesPresentFrom(job_.frames.last + 1);
        settleTail(run_, std::vector(tail.begin(), tail.end()));
    }

private:
    FrameStamp stampFor(int64_t frame) const {
        const Hash content = frameContent(job_, frame);
        return {.frame = frame, .content = content.hex(), .key = run_.pictureKey(content).hex()};
    }

    /// Those that the run found when it began, and the unbroken row from `first` that another may have added since.
    std::set<int64_t> framesPresentFrom(int64_t first) const {
        std::set<int64_t> frames;
        for (const int64_t frame : job_.framesFound) {
            if (frame >= first) frames.insert(frame);
        }
        std::error_code error;
        for (int64_t frame = first; frames.contains(frame) || exists(job_.output.fileFor(frame), error); ++frame) {
            frames.insert(frame);
        }
        return frames;
    }

    bool reuse(int64_t frame) {
        if (run_.request.fresh) return false;
        run_.checkpoint();
        const std::optional<FrameStamp> stamp = readStamp(job_.output.fileFor(frame), frame);
        return stamp && stamp->key == stampFor(frame).key && reuseFrom(stamp->device, 1);
    }

    PartsFolder parts_;
};

}  // namespace

std::unique_ptr<Destination> openSequence(const DestinationContext& context) {
    return std::make_unique<SequenceDestination>(context);
}

}  // namespace wavereel
