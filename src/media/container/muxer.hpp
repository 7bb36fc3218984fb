#pragma once

// Private to src/media.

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
    Muxer(const Muxer&) = delete;
    Muxer& operator=(const Muxer&) = delete;

    /// `timeBase` is a wish: after `start`, the stream holds the one that the container chose.
    AVStream& addStream(AVRational timeBase);
    void addChapter(int64_t fromMilliseconds, int64_t toMilliseconds, const std::string& title);
    void setOption(const char* name, const std::string& value);

    void start();

    /// Writes at once, so the caller decides how streams interleave. The packet's times count in `timeBase`.
    void write(const AVStream& stream, AVPacket& packet, AVRational timeBase);

    void finish();

private:
    int writeBytes(const uint8_t* bytes, int count);
    void check(int code, std::string_view attempt) const;

    std::filesystem::path path_;
    AtomicFile file_;
    int descriptor_ = -1;
    int writeError_ = 0;        ///< An errno. Muxers do not always pass one on.
    bool holdsPacket_ = false;  ///< The GIF muxer keeps its last one, and only the trailer frees it.
    Av<AVIOContext> io_;
    Av<AVFormatContext> format_;
};

}  // namespace wavereel
