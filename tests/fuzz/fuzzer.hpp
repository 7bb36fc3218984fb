#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "core/error.hpp"

/// Each fuzzer defines this. It crashes if a parser misbehaves on the input.
void fuzz(std::string_view input);

inline void require(bool truth) {
    if (!truth) std::abort();
}

/// A refusal is a right answer. Any other exception is not.
template <typename Read>
void allowRefusal(const Read& read) {
    try {
        read();
    } catch (const wavereel::InputError&) {
        return;
    }
}

// NOLINTNEXTLINE(misc-definitions-in-headers): a fuzzer is one source file.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    allowRefusal([&] { fuzz({reinterpret_cast<const char*>(data), size}); });
    return 0;
}
