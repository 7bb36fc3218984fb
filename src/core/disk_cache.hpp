#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/hash.hpp"

namespace wavereel {

/// A folder under `cacheFolder()` with results that are costly to work out again. One that is damaged or cannot be
/// written only costs time. Any thread or process may use it at any time.
class DiskCache {
public:
    /// The oldest files past `mostBytes` are removed at the first write, and again after so many more.
    DiskCache(std::string name, uint64_t mostBytes, uint64_t writesBetweenTrims)
        : name_(std::move(name)), mostBytes_(mostBytes), writesBetweenTrims_(writesBetweenTrims) {}

    /// Empty if there is no such entry.
    std::string read(const Hash& key) const;

    void write(const Hash& key, std::string_view content);

private:
    std::filesystem::path folder() const;
    void trim() const;

    std::string name_;
    uint64_t mostBytes_;
    uint64_t writesBetweenTrims_;
    std::atomic<uint64_t> writes_ = 0;
};

}  // namespace wavereel
