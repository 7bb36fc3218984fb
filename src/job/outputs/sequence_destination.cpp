// A sequence of pictures, in which each file carries a stamp that says what it shows.

#include <set>

#include "core/atomic_file.hpp"
#include "job/outputs/destination.hpp"
#include "job/outputs/device_record.hpp"
#include "job/outputs/frame_stamp.hpp"
#include "job/outputs/parts_folder.hpp"
#include "job/outputs/sequence_tail.hpp"
#include "job/outputs/shortfall.hpp"

namespace wavereel {
namespace {

/// Its chunks hold places in the job's list of frames.
class SequenceDestination : public Destination {
public:
    explicit SequenceDestination(const DestinationContext& run)
        : Destination(run),
          parts_(job_.output.path(), job_.list,
                 run.request.shard ? PartsFolder::Access::Shared : PartsFolder::Access::Alone, run.whileWaiting()) {
        const std::set<int64_t> present = listedFramesPresent();
        workload_.chunks.clear();
        int64_t newFiles = 0;
        Shortfall shortfall;
        for (const FrameRange& chunk : job_.share) {
            for (int64_t place = chunk.first; place <= chunk.last; ++place) {
                const int64_t frame = job_.list[place];
                if (!present.contains(frame)) {
                    ++newFiles;
                } else if (reuse(frame)) {
                    continue;
                }
                if (run.request.join) {
                    shortfall.add({frame, frame}, present.contains(frame) ? flawOf(frame) : flaw::missing);
                } else if (place > chunk.first && !workload_.chunks.empty() &&
                           workload_.chunks.back().last == place - 1) {
                    workload_.chunks.back().last = place;
                } else {
                    workload_.chunks.push_back({place, place});
                }
            }
        }
        if (!shortfall.empty()) throw shortfall.error(job_.output.path());
        workload_.leastDiskBytes *= newFiles;
    }

    double timeOf(int64_t place) const override { return Destination::timeOf(job_.list[place]); }

    FrameWriter open(FrameRange /*chunk*/, const DeviceInfo& device) override {
        return {[this, record = recordOf(device)](int64_t place, const FrameView& pixels) {
            const int64_t frame = job_.list[place];
            FrameStamp stamp = stampFor(frame);
            stamp.device = record;
            const std::string picture = encodeSealedPicture(pixels, *job_.picture, stampText(stamp));
            // Staged in the parts folder, so that a killed run leaves nothing among the frames.
            AtomicFile file(job_.output.fileFor(frame), parts_.path());
            file.write(picture);
            file.commit();
        }};
    }

    void finish() override { settleTail(run_, tailPresent()); }

private:
    FrameStamp stampFor(int64_t frame) const {
        const Hash content = frameContent(job_, frame);
        return {.frame = frame, .content = content.hex(), .key = run_.pictureKey(content).hex()};
    }

    /// Those that the run found when it began, and those that another has added since: the unbroken row from the first,
    /// or all if this one had to wait for it.
    std::set<int64_t> listedFramesPresent() const {
        std::set<int64_t> frames(job_.framesFound.begin(), job_.framesFound.end());
        for (int64_t place = 0; place < job_.list.count(); ++place) {
            if (!addIfPresent(frames, job_.list[place]) && !parts_.hasWaited()) break;
        }
        return frames;
    }

    std::vector<int64_t> tailPresent() const {
        std::set<int64_t> frames(job_.framesFound.begin(), job_.framesFound.end());
        for (int64_t frame = job_.frames.last + 1; addIfPresent(frames, frame);) ++frame;
        return {frames.upper_bound(job_.frames.last), frames.end()};
    }

    bool addIfPresent(std::set<int64_t>& frames, int64_t frame) const {
        std::error_code error;
        if (!frames.contains(frame) && !exists(job_.output.fileFor(frame), error)) return false;
        frames.insert(frame);
        return true;
    }

    /// Of a frame that has a file, and cannot be reused.
    const char* flawOf(int64_t frame) const {
        const std::optional<FrameStamp> stamp = readStamp(job_.output.fileFor(frame), frame);
        if (!stamp) return flaw::damaged;
        const FrameStamp wanted = stampFor(frame);
        if (stamp->content != wanted.content) return flaw::otherContent;
        return stamp->key != wanted.key ? flaw::otherProgram : flaw::otherDevice;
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
