#pragma once

// Private to src/media.

#include <exception>
#include <filesystem>
#include <string>

#include "core/atomic_file.hpp"
#include "media/libav/libav.hpp"
#include "media/video/video_settings.hpp"

namespace wavereel {

/// MP4 and MOV are one family, with one muxer and one kind of index.
inline bool isQuickTimeFamily(Container container) {
    return container == Container::Mp4 || container == Container::Mov;
}

/// Writes a container: add its streams, `start`, `write`, `finish`. The file gets its name at the end, and holds no
/// date, version or random number. Everything here throws MachineError.
class Muxer {
public:
    Muxer(const std::filesystem::path& path, const std::filesystem::path& scratch, Container container);
    ~Muxer();

    /// `timeBase` is a wish: after `start`, the stream holds the one that the container chose.
    AVStream& addStream(AVRational timeBase);
    void addChapter(int64_t fromMilliseconds, int64_t toMilliseconds, const std::string& title);
    void setOption(const char* name, const std::string& value);

    void start();

    /// Writes at once, so the caller decides how streams interleave. The packet's times count in `timeBase`.
    void write(const AVStream& stream, AVPacket& packet, AVRational timeBase);

    void finish();

private:
    void check(int code, std::string_view attempt) const;

    AtomicFile file_;
    std::exception_ptr writeFailure_;  ///< It cannot be thrown through libav, and muxers may not pass a code on.
    bool holdsPacket_ = false;         ///< The GIF muxer keeps its last one, and only the trailer frees it.
    Av<AVIOContext> io_;
    Av<AVFormatContext> format_;
};

}  // namespace wavereel
