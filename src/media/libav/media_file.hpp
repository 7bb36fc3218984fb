#pragma once

// Private to src/media.

#include <exception>
#include <memory>
#include <string_view>

#include "core/files.hpp"
#include "media/libav/libav.hpp"

namespace wavereel {

/// Decodes the main audio or video stream of a user's file. libav sees that file's bytes and nothing else: it gets no
/// path, may open nothing, and playlists are refused. Failures throw InputError, with no location.
class MediaFile {
public:
    enum class Read {
        Frame,    ///< `frame()` is the next one.
        Damaged,  ///< A packet of `damagedSeconds()` could not be decoded. Reading may go on.
        End,
    };

    enum class Ending {
        Check,  ///< A container that is cut short is refused at once.
        Trust,  ///< For a file that has been checked before.
    };

    enum class Threads {
        Many,  ///< As many as help to decode pictures.
        One,   ///< For one of many readers that work at once.
    };

    MediaFile(std::shared_ptr<const OpenFile> file, AVMediaType type, Ending ending = Ending::Check,
              Threads threads = Threads::Many);
    MediaFile(const MediaFile&) = delete;
    MediaFile& operator=(const MediaFile&) = delete;

    /// Whether the container is one of `names`, which are libav's, with commas between them.
    bool formatIs(const char* names) const;
    bool clockMayJump() const { return (format_->iformat->flags & AVFMT_TS_DISCONT) != 0; }

    const AVStream& stream() const { return *stream_; }
    AVRational frameRate() const;
    bool hasSound() const;

    /// A pixel's width over its height.
    double pixelShape(const AVFrame& picture) const;

    /// As the header says or suggests; 0 if it does neither.
    double seconds() const;
    bool statesLength() const { return format_->duration_estimation_method == AVFMT_DURATION_FROM_STREAM; }

    Read read();
    const AVFrame& frame() const { return *frame_; }
    double damagedSeconds() const;

    /// In place of `read`: the stream's next packet, not decoded, which lasts until the next call. Null after the last.
    AVPacket* skipPacket() { return readPacket() >= 0 ? packet_.get() : nullptr; }
    bool canDecode(const AVPacket& packet);

    /// Whether it was the file's end, and not damage, that left no more packets.
    bool reachedEnd() const { return packetCode_ == AVERROR_EOF; }

    /// For a caller that feeds it packets itself.
    AVCodecContext& decoder() { return *decoder_; }

    /// Goes to a packet, or near it: most formats promise no more. False if it could not move at all.
    bool seekNear(int64_t timestamp, int64_t position);

    [[noreturn]] void fail(std::string_view why) const;
    [[noreturn]] void failAsCutShort() const { fail("it is cut short"); }

private:
    void openBytes();
    void openContainer();
    void openDecoder(Threads threads);
    int readPacket();
    bool feedDecoder();
    void check(int code) const;

    std::shared_ptr<const OpenFile> file_;
    AVMediaType type_;
    int64_t position_ = 0;
    int packetCode_ = 0;
    std::exception_ptr readFailure_;  ///< It waits here, since it cannot be thrown through libav.
    Av<AVIOContext> io_;
    Av<AVFormatContext> format_;
    AVStream* stream_ = nullptr;
    Av<AVCodecContext> decoder_;
    Av<AVPacket> packet_ = ownAv(av_packet_alloc());
    Av<AVFrame> frame_ = ownAv(av_frame_alloc());
};

}  // namespace wavereel
