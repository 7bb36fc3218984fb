#include "core/hash.hpp"

#include <array>

#include <fmt/core.h>
#include <xxhash.h>

namespace wavereel {

Hash hashOf(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

Hash Hash::then(std::string_view bytes) const {
    return then(hashOf(bytes));
}

Hash Hash::then(const Hash& other) const {
    const std::array words{high, low, other.high, other.low};
    return hashOf({reinterpret_cast<const char*>(words.data()), sizeof(words)});
}

std::string Hash::hex() const {
    return fmt::format("{:016x}{:016x}", high, low);
}

}  // namespace wavereel
