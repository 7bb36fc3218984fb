#pragma once

// Private to src/media.

#include <memory>
#include <optional>

#include "media/video/frame_index.hpp"

namespace wavereel {

/// A decoder that goes to any frame of a video: onwards from where it is if that is the shorter way, and otherwise
/// from a key. What it gives does not depend on the way. Throws as `MediaFile` does, also where it meets damage.
class FrameCursor {
public:
    /// The index must outlive it.
    FrameCursor(std::shared_ptr<const OpenFile> source, const FrameIndex& index)
        : source_(std::move(source)), index_(index) {}

    /// The picture lasts until the next call. Where a packet holds none, it is the one before.
    const AVFrame& moveTo(int64_t frame);

    /// After `moveTo`.
    const MediaFile& file() const { return *file_; }

    int64_t packetsDecoded() const { return packetsDecoded_; }

private:
    struct Decoded {
        Av<AVFrame> picture = ownAv(av_frame_alloc());
        int64_t frame = FrameIndex::notShown;
    };

    void startAt(size_t key);
    bool seekTo(size_t key);
    void skipTo(int64_t packet);
    bool decodeUpTo(int64_t frame);
    bool decodeAhead();
    void feedDecoder();
    [[noreturn]] void failNear(int64_t packet) const;

    std::shared_ptr<const OpenFile> source_;
    const FrameIndex& index_;
    std::optional<MediaFile> file_;
    std::optional<int64_t> asked_;  ///< Empty at first, and after a failure.
    size_t key_ = 0;                ///< The decoder started there.
    int64_t nextPacket_ = 0;
    AVPacket* waiting_ = nullptr;  ///< The next packet, if a seek has read it already.
    bool canSeek_ = true;
    Decoded shown_;
    Decoded ahead_;  ///< It came out, but its time has not come.
    int64_t packetsDecoded_ = 0;
};

}  // namespace wavereel
