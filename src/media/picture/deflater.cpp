#include "media/picture/deflater.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include <isa-l/igzip_lib.h>

#include "assets/file_signature.hpp"
#include "core/hash.hpp"

namespace wavereel {

Deflater::Deflater(std::function<void(std::string_view)> sink)
    : sink_(std::move(sink)),
      stream_(std::make_unique<isal_zstream>()),
      workspace_(ISAL_DEF_LVL1_DEFAULT),
      piece_(size_t{1} << 16) {
    isal_deflate_init(stream_.get());
    stream_->level = 1;
    stream_->level_buf = workspace_.data();
    stream_->level_buf_size = workspace_.size();
    stream_->next_out = piece_.data();
    stream_->avail_out = piece_.size();
}

Deflater::~Deflater() = default;

void Deflater::write(std::span<uint8_t> bytes, bool last) {
    checksum_ = isal_adler32(checksum_, bytes.data(), bytes.size());
    if (!std::exchange(hasBegun_, true)) bytes = begin(bytes);
    stream_->next_in = bytes.data();
    stream_->avail_in = bytes.size();
    stream_->end_of_stream = last ? 1 : 0;
    while (last ? !ended() : stream_->avail_in > 0) {
        if (isal_deflate(stream_.get()) != COMP_OK) throw std::logic_error("isa-l refused to compress a picture");
        if (stream_->avail_out == 0 || ended()) flush();
    }
    if (last) sink_(bigEndianBytes(checksum_));
}

/// Without a history, isa-l 2.30 hashes the stream's own address by mistake, and one run in 8,192 then finds another
/// match. So the first bytes are stored as they are, and it gets them as its history. Returns the rest.
std::span<uint8_t> Deflater::begin(std::span<uint8_t> bytes) {
    using namespace std::string_view_literals;
    constexpr size_t stored = 4;
    constexpr std::string_view headers = "\x78\x01\0\x04\0\xfb\xff"sv;  // Of zlib, and of a block that stores 4.
    sink_(std::string(headers).append(bytesOf(bytes.data(), stored)));
    if (isal_deflate_set_dict(stream_.get(), bytes.data(), stored) != COMP_OK)
        throw std::logic_error("isa-l refused to begin a picture");
    return bytes.subspan(stored);
}

bool Deflater::ended() const {
    return stream_->internal_state.state == ZSTATE_END;
}

void Deflater::flush() {
    sink_(bytesOf(piece_.data(), piece_.size() - stream_->avail_out));
    stream_->next_out = piece_.data();
    stream_->avail_out = piece_.size();
}

}  // namespace wavereel
