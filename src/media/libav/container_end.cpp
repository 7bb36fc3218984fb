#include "media/libav/container_end.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <string_view>

#include "assets/file_signature.hpp"
#include "assets/image/image_end.hpp"
#include "core/limits.hpp"

namespace wavereel {
namespace {

/// Reads the headers that lie scattered over a large file, a block at a time.
class HeaderReader {
public:
    explicit HeaderReader(const OpenFile& file) : file_(file) {}

    uint64_t size() const { return file_.size(); }

    /// Whether `count` bytes from `at` on are in the file.
    bool holds(uint64_t at, uint64_t count) const { return at <= size() && count <= size() - at; }

    /// Fewer bytes at the file's end. They last until the next call.
    std::string_view text(uint64_t at, size_t count) {
        if (at >= size()) return {};
        if (at < blockAt_ || std::min(at + count, size()) > blockAt_ + block_.size()) {
            block_.resize(std::max<size_t>(count, 4096));
            block_.resize(file_.read(static_cast<int64_t>(at), block_));
            blockAt_ = at;
        }
        return std::string_view(block_).substr(at - blockAt_, count);
    }

    /// Of up to eight bytes. Those past the file's end count as 0.
    uint64_t number(uint64_t at, size_t count, ByteOrder order = ByteOrder::Big) {
        const std::string_view bytes = text(at, count);
        uint64_t value = 0;
        for (size_t i = 0; i < bytes.size(); ++i) {
            value |= uint64_t{static_cast<uint8_t>(bytes[i])} << 8 * (order == ByteOrder::Big ? count - 1 - i : i);
        }
        return value;
    }

private:
    const OpenFile& file_;
    std::string block_;
    uint64_t blockAt_ = 0;
};

/// A program that writes to a pipe cannot go back to state a length. ffmpeg leaves the largest number in its place;
/// SoX, GStreamer and arecord leave one near 2^31.
bool isPlaceholderLength(uint64_t length, size_t lengthBytes) {
    if (lengthBytes == 8) return length >> 62 != 0;
    return (length >= 0x7EFF0000 && length <= 0x8000FFFF) || length >= 0xFFFF0000;
}

/// A file that is a list of chunks, each an id, a length and its content.
struct ChunkLayout {
    std::string_view samplesId;  ///< The first four bytes of it.
    ByteOrder order;
    uint64_t firstAt = 12;
    size_t idBytes = 4;
    size_t lengthBytes = 4;
    uint64_t alignment = 2;
    bool lengthHasHeader = false;
};

constexpr ChunkLayout wavChunks{"data", ByteOrder::Little};
constexpr ChunkLayout aiffChunks{"SSND", ByteOrder::Big};
constexpr ChunkLayout cafChunks{"data", ByteOrder::Big, 8, 4, 8, 1};
constexpr ChunkLayout wave64Chunks{"data", ByteOrder::Little, 40, 16, 8, 8, true};
constexpr ChunkLayout asfChunks{"\x36\x26\xB2\x75", ByteOrder::Little, 0, 16, 8, 1, true};

/// Only the chunk of samples must be whole. libav refuses a file that has none.
bool samplesEndEarly(HeaderReader& file, const ChunkLayout& layout) {
    if (file.number(4, 4, layout.order) + 8 == file.size()) return false;  // Some writers get only this length right.
    const size_t headerBytes = layout.idBytes + layout.lengthBytes;
    for (uint64_t at = layout.firstAt; file.holds(at, headerBytes);) {
        const uint64_t stated = file.number(at + layout.idBytes, layout.lengthBytes, layout.order);
        if (isPlaceholderLength(stated, layout.lengthBytes)) return false;
        const uint64_t length = layout.lengthHasHeader ? std::max(stated, headerBytes) : stated + headerBytes;
        if (file.text(at, 4) == layout.samplesId) return !file.holds(at, length);
        at += (length + layout.alignment - 1) / layout.alignment * layout.alignment;
    }
    return false;
}

/// A WAV of more than 4 GiB has its length in a "ds64" chunk, which comes first (EBU Tech 3306).
bool rf64EndsEarly(HeaderReader& file) {
    const uint64_t length = file.number(20, 8, ByteOrder::Little);
    return !isPlaceholderLength(length, 8) && !file.holds(8, length);
}

/// A long AVI is several RIFF chunks in a row.
bool riffEndsEarly(HeaderReader& file) {
    for (uint64_t at = 0; file.text(at, 4) == "RIFF";) {
        const uint64_t length = file.number(at + 4, 4, ByteOrder::Little);
        if (isPlaceholderLength(length, 4)) return false;
        if (!file.holds(at + 8, length)) return true;
        at += 8 + length + length % 2;
    }
    return false;
}

bool isTopLevelBox(std::string_view type) {
    constexpr std::array types{"ftyp", "moov", "mdat", "moof", "mfra", "sidx", "styp", "meta", "free", "skip", "wide"};
    return std::ranges::count(types, type) > 0;
}

/// MP4 and MOV (ISO/IEC 14496-12, 4.2) need an index and the data that it describes, in either order. Each later
/// fragment's index comes before its data.
bool boxesEndEarly(HeaderReader& file) {
    bool hasIndex = false;
    bool hasData = false;
    for (uint64_t at = 0; file.holds(at, 8);) {
        uint64_t length = file.number(at, 4);
        if (length == 0) length = file.size() - at;
        if (length == 1) length = file.holds(at, 16) ? file.number(at + 8, 8) : 16;
        const std::string_view type = file.text(at + 4, 4);
        if (length < 8) break;
        if (!file.holds(at, length)) return isTopLevelBox(type) || !hasIndex || !hasData;
        hasIndex = hasIndex || type == "moov" || type == "meta";
        hasData = type == "mdat" || (hasData && type != "moof");
        at += length;
    }
    return !hasIndex || !hasData;
}

/// An element (RFC 8794) is an id, a length and its content. The first two say by their leading zeros how long they
/// are. In a streamed file the segment, and perhaps its clusters, have no length, so what they hold is walked instead.
bool matroskaEndsEarly(HeaderReader& file) {
    constexpr uint64_t segmentId = 0x18538067;
    const auto widthAt = [&](uint64_t at) { return std::countl_zero(static_cast<uint8_t>(file.number(at, 1))) + 1; };
    for (uint64_t at = 0; at < file.size();) {
        // A segment's children have ids of four bytes, and a cluster's of one. Anything else is a tag or padding.
        const int idBytes = widthAt(at);
        if (idBytes != 1 && idBytes != 4) return false;
        if (!file.holds(at, idBytes + 1)) return true;
        const uint64_t id = file.number(at, idBytes);
        const int lengthBytes = widthAt(at + idBytes);
        if (lengthBytes > 8 || id == 0xFF) return false;
        const uint64_t unknown = (uint64_t{1} << 7 * lengthBytes) - 1;
        const uint64_t length = file.number(at + idBytes, lengthBytes) & unknown;
        at += idBytes + lengthBytes;
        if (!file.holds(at, length == unknown ? 0 : length)) return true;
        if (length == unknown) continue;
        if (id == segmentId) return false;
        at += length;
    }
    return false;
}

/// A page (RFC 3533) lists the lengths of its pieces, and a piece of 255 bytes is not its packet's last. The flag for
/// a stream's last page is not asked for, since recorders of voice messages and live streams leave it out.
bool oggEndsEarly(HeaderReader& file) {
    constexpr uint64_t headerBytes = 27;
    bool inPacket = false;
    for (uint64_t at = 0; at < file.size() && std::string_view("OggS").starts_with(file.text(at, 4));) {
        const uint64_t pieces = file.number(at + headerBytes - 1, 1);
        const std::string_view lengths = file.text(at + headerBytes, pieces);
        at += headerBytes + pieces;
        for (const char length : lengths) at += static_cast<uint8_t>(length);
        if (at > file.size()) return true;
        inPacket = lengths.ends_with('\xFF');
    }
    return inPacket;
}

/// A tag is a header of 11 bytes and its content. The length that follows it is no part of the recording.
bool flvEndsEarly(HeaderReader& file) {
    constexpr std::array<uint64_t, 3> types{8, 9, 18};  // Sound, picture and script.
    for (uint64_t at = file.number(5, 4) + 4; std::ranges::count(types, file.number(at, 1)) > 0; at += 4) {
        at += 11 + file.number(at + 1, 3);
        if (at > file.size()) return true;
    }
    return false;
}

/// MPEG-TS is a row of packets of 188 bytes, each of which starts with "G".
bool transportStreamEndsEarly(HeaderReader& file) {
    const uint64_t whole = file.size() / 188 * 188;
    return whole >= 376 && std::ranges::all_of(std::array<uint64_t, 4>{0, 188, whole - 188, whole},
                                               [&](uint64_t at) { return file.text(at, 1) == "G"; });
}

}  // namespace

bool containerEndsEarly(const OpenFile& file) {
    HeaderReader reader(file);
    const std::string start(reader.text(0, 12));
    if (start.size() < 12) return false;
    if (start.starts_with("RIFF")) {
        return start.ends_with("WAVE") ? samplesEndEarly(reader, wavChunks) : riffEndsEarly(reader);
    }
    if (start.starts_with("RF64") || start.starts_with("BW64")) return rf64EndsEarly(reader);
    if (start.starts_with("FORM")) return samplesEndEarly(reader, aiffChunks);
    if (start.starts_with("caff")) return samplesEndEarly(reader, cafChunks);
    if (start.starts_with("riff")) return samplesEndEarly(reader, wave64Chunks);
    if (start.starts_with("\x1A\x45\xDF\xA3")) return matroskaEndsEarly(reader);
    if (start.starts_with("\x30\x26\xB2\x75")) return samplesEndEarly(reader, asfChunks);
    if (start.starts_with("FLV\1")) return flvEndsEarly(reader);
    if (start.starts_with("OggS")) return oggEndsEarly(reader);
    if (start.starts_with("GIF8") || start.starts_with("\x89PNG")) {
        return file.size() <= limits::assetFileBytes && imageEndsEarly(file.readAll(limits::assetFileBytes));
    }
    return isTopLevelBox(start.substr(4, 4)) ? boxesEndEarly(reader) : transportStreamEndsEarly(reader);
}

bool y4mEndsEarly(const OpenFile& file, int64_t pictureBytes) {
    HeaderReader reader(file);
    constexpr size_t longestLine = 256;
    for (uint64_t at = reader.text(0, longestLine).find('\n') + 1; at < reader.size();) {
        const std::string_view line = reader.text(at, longestLine);
        if (!std::string_view("FRAME").starts_with(line.substr(0, 5))) return false;
        at += std::min(line.find('\n'), line.size()) + 1 + pictureBytes;
        if (at > reader.size()) return true;
    }
    return false;
}

}  // namespace wavereel
