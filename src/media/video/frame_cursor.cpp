#include "media/video/frame_cursor.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace wavereel {

const AVFrame& FrameCursor::moveTo(int64_t frame) {
    const std::optional<int64_t> before = std::exchange(asked_, std::nullopt);
    if (!before) file_.reset();
    const size_t key = index_.keyOf(frame);
    if (!before || frame < *before || index_.keys[key].packet > nextPacket_) startAt(key);
    // A key that only starts to refresh the picture gives none for a while.
    for (size_t step = 1; !decodeUpTo(frame) && key_ > 0; step *= 2) startAt(key_ - std::min(step, key_));

    const Decoded& found = shown_.frame != FrameIndex::notShown ? shown_ : ahead_;
    if (found.frame == FrameIndex::notShown) file_->fail("it has no picture that can be decoded");
    asked_ = frame;
    return *found.picture;
}

void FrameCursor::startAt(size_t key) {
    constexpr int64_t packetsWorthSeeking = 64;
    const auto reopen = [&] {
        file_.emplace(source_, AVMEDIA_TYPE_VIDEO, MediaFile::Ending::Trust, MediaFile::Threads::One);
        nextPacket_ = 0;
        waiting_ = nullptr;
    };
    if (!file_) reopen();
    const int64_t packet = index_.keys[key].packet;
    const bool isNear = packet >= nextPacket_ && packet - nextPacket_ < packetsWorthSeeking;
    if (!isNear && canSeek_ && key > 0) {
        canSeek_ = seekTo(key);
        if (!canSeek_) reopen();
    }
    if (packet < nextPacket_) reopen();
    skipTo(packet);
    avcodec_flush_buffers(&file_->decoder());
    // FFmpeg 7.1's HEVC decoder still holds the pictures that it had finished.
    while (avcodec_receive_frame(&file_->decoder(), ahead_.picture.get()) >= 0) {
    }
    key_ = key;
    shown_.frame = FrameIndex::notShown;
    ahead_.frame = FrameIndex::notShown;
}

/// False if it has lost its place in the file.
bool FrameCursor::seekTo(size_t key) {
    const FrameIndex::Key& wanted = index_.keys[key];
    if (wanted.mark.position < 0 || wanted.mark.timestamp == AV_NOPTS_VALUE) return false;
    for (const size_t aim : {key, key - 1}) {
        const FrameIndex::Mark& mark = index_.keys[aim].mark;
        if (!file_->seekNear(mark.timestamp, mark.position)) continue;
        while ((waiting_ = file_->skipPacket()) != nullptr && waiting_->pos <= wanted.mark.position) {
            if (FrameIndex::Mark::of(*waiting_) != wanted.mark) continue;
            nextPacket_ = wanted.packet;
            return true;
        }
    }
    return false;
}

void FrameCursor::skipTo(int64_t packet) {
    for (; nextPacket_ < packet; ++nextPacket_) {
        if (std::exchange(waiting_, nullptr) == nullptr && file_->skipPacket() == nullptr) failNear(nextPacket_);
    }
}

/// False if neither that frame nor an earlier one came.
bool FrameCursor::decodeUpTo(int64_t frame) {
    while (shown_.frame != frame && (ahead_.frame != FrameIndex::notShown || decodeAhead()) && ahead_.frame <= frame) {
        std::swap(shown_, ahead_);
        ahead_.frame = FrameIndex::notShown;
    }
    return shown_.frame != FrameIndex::notShown;
}

/// False after the last frame.
bool FrameCursor::decodeAhead() {
    AVFrame& picture = *ahead_.picture;
    while (true) {
        const int code = avcodec_receive_frame(&file_->decoder(), &picture);
        if (code == AVERROR_EOF) return false;
        if (code == AVERROR(EAGAIN)) {
            feedDecoder();
            continue;
        }
        if (code < 0 || picture.pts < 0 || picture.pts >= nextPacket_) failNear(nextPacket_ - 1);
        const int64_t frame = index_.frameOfPacket[picture.pts];
        if (frame < index_.keys[key_].firstFrame) continue;
        if (picture.decode_error_flags != 0) failNear(picture.pts);
        ahead_.frame = frame;
        return true;
    }
}

void FrameCursor::feedDecoder() {
    constexpr int64_t packetsThatLookBack = 32;
    AVCodecContext& decoder = file_->decoder();
    if (nextPacket_ == std::ssize(index_.frameOfPacket)) {
        if (avcodec_send_packet(&decoder, nullptr) < 0) failNear(nextPacket_ - 1);
        return;
    }
    AVPacket* packet = waiting_ != nullptr ? std::exchange(waiting_, nullptr) : file_->skipPacket();
    if (packet == nullptr) failNear(nextPacket_);

    const FrameIndex::Key& key = index_.keys[key_];
    const int64_t sinceKey = nextPacket_ - key.packet;
    if (decoder.codec_id == AV_CODEC_ID_H264) {
        // After the key of an open group, H.264 lets go of pictures that this decoder never had. That is no damage,
        // and any that there is still marks its frame.
        const bool looksBack = (key.packet > 0 || key.leading > 0) && sinceKey < packetsThatLookBack;
        decoder.err_recognition = looksBack ? 0 : AV_EF_EXPLODE;
    }
    const bool mayLackReferences = sinceKey > 0 && sinceKey <= key.leading;
    ++packetsDecoded_;
    if (sendNumbered(decoder, *packet, nextPacket_++) < 0 && !mayLackReferences) failNear(nextPacket_ - 1);
}

void FrameCursor::failNear(int64_t packet) const {
    const int32_t frame = index_.frameOfPacket[std::max<int64_t>(packet, 0)];
    file_->fail(fmt::format("it is damaged near {:.2f} s", index_.times[std::max(frame, 0)]));
}

}  // namespace wavereel
