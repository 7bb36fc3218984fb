#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string_view>
#include <utility>

#include "core/error.hpp"

namespace wavereel {

/// Reads little-endian data in order. Reading past the end throws InputError, with no location, unless `refuse` throws
/// first.
class ByteCursor {
public:
    explicit ByteCursor(std::string_view bytes, std::function<void()> refuse = {})
        : bytes_(bytes), refuse_(std::move(refuse)) {}

    std::string_view take(uint64_t length) {
        if (length > bytes_.size() - at_) {
            if (refuse_) refuse_();
            throw InputError("this binary file is damaged or cut short; copy or export it again");
        }
        at_ += length;
        return bytes_.substr(at_ - length, length);
    }

    template <class Number>
    Number read() {
        static_assert(std::endian::native == std::endian::little);
        Number number = 0;
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
        return number;
    }

    uint64_t readBigEndian(size_t length) {
        uint64_t number = 0;
        for (const char byte : take(length)) number = number << 8 | static_cast<uint8_t>(byte);
        return number;
    }

    /// Up to a NUL, which is taken too.
    std::string_view readText() {
        const std::string_view text = take(bytes_.find('\0', at_) - at_);
        take(1);
        return text;
    }

    size_t position() const { return at_; }

    void alignToFour() { at_ = std::min((at_ + 3) & ~size_t{3}, bytes_.size()); }

private:
    std::string_view bytes_;
    std::function<void()> refuse_;
    size_t at_ = 0;
};

}  // namespace wavereel
