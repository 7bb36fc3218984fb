#include "core/hash.hpp"

#include <array>
#include <memory>

#include <fmt/format.h>
#include <xxhash.h>

namespace wavereel {

Hash hashOf(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

uint64_t xxh64Of(std::string_view bytes) {
    return XXH64(bytes.data(), bytes.size(), 0);
}

Hash hashOfBlocks(const std::function<std::string_view()>& nextBlock) {
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (XXH3_128bits_reset(state.get()) != XXH_OK) throw std::bad_alloc();
    for (std::string_view block = nextBlock(); !block.empty(); block = nextBlock()) {
        XXH3_128bits_update(state.get(), block.data(), block.size());
    }
    const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
    return {hash.high64, hash.low64};
}

Hash Hash::then(std::string_view bytes) const {
    return then(hashOf(bytes));
}

Hash Hash::then(const Hash& other) const {
    const std::array words{high, low, other.high, other.low};
    return hashOf(bytesOf(words.data(), words.size()));
}

std::string Hash::hex() const {
    return fmt::format("{:016x}{:016x}", high, low);
}

}  // namespace wavereel
