#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

struct isal_zstream;

namespace wavereel {

/// Makes one zlib stream, with isa-l's level 1: four times as fast as libdeflate's fastest, for files a seventh larger.
class Deflater {
public:
    /// `sink` takes the stream piece by piece.
    explicit Deflater(std::function<void(std::string_view)> sink);
    ~Deflater();

    /// The first call must bring at least four bytes.
    void write(std::span<uint8_t> bytes, bool last);

private:
    std::span<uint8_t> begin(std::span<uint8_t> bytes);
    bool ended() const;
    void flush();

    std::function<void(std::string_view)> sink_;
    bool hasBegun_ = false;
    uint32_t checksum_ = 1;  ///< Adler-32.
    std::unique_ptr<isal_zstream> stream_;
    std::vector<uint8_t> workspace_;
    std::vector<uint8_t> piece_;
};

}  // namespace wavereel
