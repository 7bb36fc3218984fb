#include "media/container/segment_file.hpp"

#include <array>
#include <bit>
#include <type_traits>

#include <fmt/format.h>

namespace wavereel {

namespace {

/// The last bytes of a segment. The four parts of the index come before it, in this order.
struct Footer {
    std::array<uint64_t, 4> partBytes{};
    Hash hash;
};

static_assert(std::endian::native == std::endian::little, "machines that share a folder read these as they lie");
static_assert(std::has_unique_object_representations_v<Footer> &&
              std::has_unique_object_representations_v<SegmentPacket>);

std::array<std::string_view, 4> partsOf(const SegmentIndex& index) {
    return {index.fingerprint, index.note, index.codecHeaders, bytesOf(index.packets.data(), index.packets.size())};
}

Hash hashOfIndex(const SegmentIndex& index) {
    Hash hash = hashOf("wavereel segment 1");
    for (const std::string_view part : partsOf(index)) hash = hash.then(part);
    return hash;
}

std::string_view alphaOf(const AVPacket& packet) {
    size_t size = 0;
    const uint8_t* data = av_packet_get_side_data(&packet, AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL, &size);
    return bytesOf(data, size);
}

Hash hashOfPacket(const AVPacket& packet) {
    return hashOf(bytesOf(packet.data, packet.size)).then(alphaOf(packet));
}

}  // namespace

DamagedSegment::DamagedSegment(const std::filesystem::path& path)
    : MachineError(fmt::format("the segment \"{}\" is missing or damaged; run the same command again to replace it",
                               path.string())) {}

SegmentWriter::SegmentWriter(const std::filesystem::path& path, const VideoSettings& settings, const std::string& note)
    : file_(path), index_{.fingerprint = fingerprint(settings), .note = note} {}

void SegmentWriter::write(const AVPacket& packet) {
    const std::string_view alpha = alphaOf(packet);
    file_.write(bytesOf(packet.data, packet.size));
    file_.write(alpha);
    index_.packets.push_back({.frame = packet.pts,
                              .flags = packet.flags & (AV_PKT_FLAG_KEY | AV_PKT_FLAG_DISPOSABLE),
                              .bytes = packet.size,
                              .alphaBytes = std::ssize(alpha),
                              .hash = hashOfPacket(packet)});
}

void SegmentWriter::commit() {
    Footer footer{.hash = hashOfIndex(index_)};
    const auto parts = partsOf(index_);
    for (size_t i = 0; i < parts.size(); ++i) {
        file_.write(parts[i]);
        footer.partBytes[i] = parts[i].size();
    }
    file_.write(bytesOf(&footer, 1));
    file_.commit();
}

SegmentReader::SegmentReader(const std::filesystem::path& path, const VideoSettings& settings) : path_(path) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) throw DamagedSegment(path_);
    file_.open(path, std::ios::binary);
    readIndex();
    if (index_.fingerprint != fingerprint(settings) || index_.packets.empty()) throw DamagedSegment(path_);
    file_.seekg(0);
}

void SegmentReader::readIndex() {
    Footer footer;
    file_.seekg(-static_cast<std::streamoff>(sizeof(footer)), std::ios::end);
    int64_t indexStart = file_.tellg();
    readBytes(&footer, sizeof(footer));

    constexpr uint64_t largestPart = uint64_t{1} << 28;  // Damaged sizes must not make us allocate much.
    for (const uint64_t bytes : footer.partBytes) {
        if (bytes > std::min<uint64_t>(indexStart, largestPart)) throw DamagedSegment(path_);
        indexStart -= static_cast<int64_t>(bytes);
    }
    file_.seekg(indexStart);
    const auto readPart = [&](auto& part, uint64_t bytes) {
        if (bytes % sizeof(part[0]) != 0) throw DamagedSegment(path_);
        part.resize(bytes / sizeof(part[0]));
        readBytes(part.data(), static_cast<int64_t>(bytes));
    };
    readPart(index_.fingerprint, footer.partBytes[0]);
    readPart(index_.note, footer.partBytes[1]);
    readPart(index_.codecHeaders, footer.partBytes[2]);
    readPart(index_.packets, footer.partBytes[3]);
    if (hashOfIndex(index_) != footer.hash) throw DamagedSegment(path_);
}

void SegmentReader::readBytes(void* into, int64_t count) {
    if (!file_.read(static_cast<char*>(into), count)) throw DamagedSegment(path_);
}

bool SegmentReader::read(AVPacket& packet) {
    if (next_ == index_.packets.size()) return false;
    const SegmentPacket& entry = index_.packets[next_++];

    av_packet_unref(&packet);
    checkAv(av_new_packet(&packet, static_cast<int>(entry.bytes)), "allocating a packet");
    readBytes(packet.data, entry.bytes);
    if (entry.alphaBytes > 0) {
        readBytes(allocated(av_packet_new_side_data(&packet, AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL, entry.alphaBytes)),
                  entry.alphaBytes);
    }
    if (hashOfPacket(packet) != entry.hash) throw DamagedSegment(path_);
    packet.pts = entry.frame;
    packet.flags = static_cast<int>(entry.flags);
    return true;
}

}  // namespace wavereel
