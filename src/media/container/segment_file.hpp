#pragma once

// Private to src/media: a segment on disk. It is the encoder's packets end to end, then an index, then the index's size
// and hash. The index holds each packet's hash, so no damage goes unseen; and the joiner can plan the whole video from
// the indexes before it reads any packet.

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "core/atomic_file.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "media/libav/libav.hpp"
#include "media/video/video_settings.hpp"

namespace wavereel {

struct SegmentPacket {
    int64_t frame = 0;  ///< Its place in the order of showing, from the segment's start.
    int64_t flags = 0;  ///< libav's.
    int64_t bytes = 0;
    int64_t alphaBytes = 0;  ///< VP9 codes alpha as a second picture, which follows the first.
    Hash hash;
};

struct SegmentIndex {
    std::string fingerprint;
    std::string note;
    std::string codecHeaders;
    std::vector<SegmentPacket> packets;  ///< One a frame, in the order of decoding.
};

class DamagedSegment : public MachineError {
public:
    explicit DamagedSegment(const std::filesystem::path& path);
};

class SegmentWriter {
public:
    SegmentWriter(const std::filesystem::path& path, const VideoSettings& settings, const std::string& note);

    void setCodecHeaders(std::string_view bytes) { index_.codecHeaders = bytes; }
    void write(const AVPacket& packet);
    void commit();

private:
    AtomicFile file_;
    SegmentIndex index_;
};

/// Throws DamagedSegment wherever the file is not what a `SegmentWriter` with these settings committed.
class SegmentReader {
public:
    SegmentReader(const std::filesystem::path& path, const VideoSettings& settings);

    const SegmentIndex& index() const { return index_; }

    /// Replaces `packet` with the next, its `pts` being `SegmentPacket::frame`. False after the last.
    bool read(AVPacket& packet);

private:
    void readIndex();
    void readBytes(void* into, int64_t count);

    std::filesystem::path path_;
    std::ifstream file_;
    SegmentIndex index_;
    size_t next_ = 0;
};

}  // namespace wavereel
