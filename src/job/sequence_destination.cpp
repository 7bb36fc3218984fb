// A PNG sequence. Each file carries a stamp that says what it shows, so the frames themselves are the record of what
// is finished, what is stale and what is ours to remove.

#include <algorithm>
#include <set>
#include <sstream>

#include <fmt/core.h>

#include "core/atomic_file.hpp"
#include "core/limits.hpp"
#include "job/destination.hpp"
#include "job/device_record.hpp"
#include "job/parts_folder.hpp"
#include "media/png.hpp"

namespace wavereel {
namespace {

struct FrameStamp {
    int64_t frame = 0;
    std::string content;  ///< `Reel::contentHash`, which another build shares.
    std::string key;      ///< `pictureKey`, which it does not.
    std::string device;
};

std::string stampText(const FrameStamp& stamp) {
    return fmt::format("{} {} {}\n{}", stamp.frame, stamp.content, stamp.key, stamp.device);
}

/// Empty unless we wrote the file as this frame, and nobody has changed it since.
std::optional<FrameStamp> readStamp(const std::filesystem::path& file, int64_t frame) {
    std::optional<std::string> note;
    try {
        note = inspectPng(readFile(file, limits::assetFileBytes));
    } catch (const InputError&) {
        return std::nullopt;
    }
    std::istringstream text(note.value_or(""));
    FrameStamp stamp;
    text >> stamp.frame >> stamp.content >> stamp.key;
    if (!getline(text.ignore(), stamp.device, '\0') || stamp.frame != frame) return std::nullopt;
    return stamp;
}

class SequenceDestination : public Destination {
public:
    explicit SequenceDestination(const DestinationContext& run)
        : Destination(run),
          job_(run.job),
          parts_(job_.output.path(), job_.frames,
                 run.request.shard ? PartsFolder::Access::Shared : PartsFolder::Access::Alone, run.whileWaiting()) {
        const std::set<int64_t> present = framesPresent();
        Workload& work = editWorkload();
        work.pieces.clear();
        int64_t newFiles = 0;
        for (const FrameRange& piece : job_.share) {
            for (int64_t frame = piece.first; frame <= piece.last; ++frame) {
                if (!present.contains(frame)) {
                    ++newFiles;
                } else if (reuse(frame)) {
                    continue;
                }
                if (frame > piece.first && !work.pieces.empty() && work.pieces.back().last == frame - 1) {
                    work.pieces.back().last = frame;
                } else {
                    work.pieces.push_back({frame, frame});
                }
            }
        }
        work.leastDiskBytes *= newFiles;
    }

    std::unique_ptr<FrameWriter> open(FrameRange /*piece*/, const DeviceInfo& device) override {
        return std::make_unique<Writer>(*this, recordOf(device));
    }

    /// Clears away the tail of an earlier render. Frames that still show this scene stay: they may be another run's
    /// part of it. So do stale ones after a range that only patches the sequence, which may have taken hours.
    void finish() override {
        const int64_t sceneFrames = job_.reel->frameCount();
        const bool patch = job_.frames.first > 0 || job_.frames.count() == 1;
        int64_t removed = 0;
        std::optional<int64_t> firstLeft;
        for (const int64_t frame : framesPresent()) {
            const bool inScene = frame < sceneFrames;
            if (frame <= job_.frames.last || (patch && inScene && frame > job_.frames.last + 1)) continue;
            context().checkpoint();
            const std::filesystem::path file = job_.output.fileFor(frame);
            const std::optional<FrameStamp> stamp = readStamp(file, frame);
            if (stamp && inScene && stamp->content == stampFor(frame).content) continue;

            std::error_code error;
            if (stamp && !(patch && inScene) && remove(file, error)) {
                ++removed;
            } else if (!firstLeft && exists(file, error)) {
                firstLeft = frame;
            }
        }
        if (removed > 0) {
            context().report({Severity::Note,
                              {job_.output.path()},
                              fmt::format("removed the tail of an earlier render: {} of its frames", removed)});
        }
        if (firstLeft) {
            context().report({Severity::Warning,
                              {job_.output.fileFor(*firstLeft)},
                              "this follows the new frames but is not a frame of this scene, and others after it may "
                              "not be; remove them before you play the sequence"});
        }
    }

private:
    class Writer : public FrameWriter {
    public:
        Writer(const SequenceDestination& sequence, std::string device)
            : sequence_(sequence), device_(std::move(device)) {}

        void write(int64_t frame, const FrameView& pixels) override {
            FrameStamp stamp = sequence_.stampFor(frame);
            stamp.device = device_;
            const std::string png = encodeSealedPng(pixels, stampText(stamp));
            sequence_.parts_.publish(sequence_.job_.output.fileFor(frame),
                                     [&](const std::filesystem::path& staged) { writeFileAtomically(staged, png); });
        }

    private:
        const SequenceDestination& sequence_;
        std::string device_;
    };

    FrameStamp stampFor(int64_t frame) const {
        const Hash content = job_.reel->contentHash({frame, frame});
        return {.frame = frame, .content = content.hex(), .key = context().pictureKey(content).hex()};
    }

    std::set<int64_t> framesPresent() const {
        std::set<int64_t> frames;
        std::error_code error;
        for (const auto& entry : std::filesystem::directory_iterator(job_.output.folder(), error)) {
            if (const auto frame = job_.output.frameNamed(entry.path().filename().native())) frames.insert(*frame);
        }
        return frames;
    }

    bool reuse(int64_t frame) {
        if (context().request.fresh) return false;
        context().checkpoint();
        const std::optional<FrameStamp> stamp = readStamp(job_.output.fileFor(frame), frame);
        if (!stamp || stamp->key != stampFor(frame).key) return false;
        const std::optional<DeviceInfo> device = recordedDevice(stamp->device, context().renderer.device);
        if (device) ++editWorkload().reusedByDevice[describeDevice(*device)];
        return device.has_value();
    }

    const Job& job_;
    PartsFolder parts_;
};

}  // namespace

std::unique_ptr<Destination> openSequence(const DestinationContext& context) {
    return std::make_unique<SequenceDestination>(context);
}

}  // namespace wavereel
