#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

/// The path of a file in memory that holds `bytes` until the next call, for readers that take only a path.
inline std::filesystem::path memoryFile(std::string_view bytes) {
    static const int descriptor = memfd_create("fuzz", 0);
    if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
        std::abort();
    }
    return "/proc/self/fd/" + std::to_string(descriptor);
}
