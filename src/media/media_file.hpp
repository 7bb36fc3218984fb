#pragma once

// Private to src/media.

#include <cstdio>
#include <filesystem>
#include <string_view>

#include "media/libav.hpp"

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

    MediaFile(const std::filesystem::path& path, AVMediaType type);

    const AVStream& stream() const { return *stream_; }
    AVRational frameRate() const;

    /// As the header says or suggests; 0 if it does neither.
    double seconds() const;

    Read read();
    const AVFrame& frame() const { return *frame_; }
    double damagedSeconds() const;

    [[noreturn]] void fail(std::string_view why) const;

private:
    struct FileCloser {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    void openBytes();
    void openContainer();
    void openDecoder();
    bool feedDecoder();
    void check(int code) const;

    std::filesystem::path path_;
    AVMediaType type_;
    std::unique_ptr<std::FILE, FileCloser> file_;
    int64_t fileBytes_ = 0;
    Av<AVIOContext> io_;
    Av<AVFormatContext> format_;
    AVStream* stream_ = nullptr;
    Av<AVCodecContext> decoder_;
    Av<AVPacket> packet_ = ownAv(av_packet_alloc());
    Av<AVFrame> frame_ = ownAv(av_frame_alloc());
};

}  // namespace wavereel
