#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace wavereel {

/// A 128-bit content hash (XXH3). It tells changed content apart; it is no defence against forgery.
struct Hash {
    uint64_t high = 0;
    uint64_t low = 0;

    /// This hash followed by one more field. Field bounds count: ("ab", "c") differs from ("a", "bc").
    [[nodiscard]] Hash then(std::string_view bytes) const;
    [[nodiscard]] Hash then(const Hash& other) const;

    /// 32 lower-case digits.
    std::string hex() const;

    auto operator<=>(const Hash&) const = default;
};

/// Objects as they lie in memory. They must have no padding.
template <class Item>
std::string_view bytesOf(const Item* items, size_t count) {
    return {reinterpret_cast<const char*>(items), count * sizeof(Item)};
}

Hash hashOf(std::string_view bytes);

/// XXH64 with the seed 0, for formats that ask for it.
uint64_t xxh64Of(std::string_view bytes);

/// The hash of all that `nextBlock` gives, until it gives nothing.
Hash hashOfBlocks(const std::function<std::string_view()>& nextBlock);

}  // namespace wavereel
