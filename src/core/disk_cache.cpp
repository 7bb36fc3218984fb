#include "core/disk_cache.hpp"

#include <algorithm>
#include <map>

#include "core/atomic_file.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/paths.hpp"

namespace wavereel {
namespace {

/// A cache file starts with this, which a damaged or misplaced one will not match.
std::string sealOf(const Hash& key, std::string_view content) {
    return key.then(content).hex();
}

}  // namespace

std::filesystem::path DiskCache::folder() const {
    return cacheFolder() / name_;
}

std::string DiskCache::read(const Hash& key) const {
    if (cacheFolder().empty()) return {};
    try {
        const std::string bytes = readFile(folder() / key.hex(), static_cast<int64_t>(mostBytes_));
        std::string content = bytes.substr(std::min(key.hex().size(), bytes.size()));
        return bytes.starts_with(sealOf(key, content)) ? std::move(content) : std::string();
    } catch (const InputError&) {
        return {};
    }
}

void DiskCache::write(const Hash& key, std::string_view content) {
    if (cacheFolder().empty()) return;
    try {
        writeFileAtomically(folder() / key.hex(), sealOf(key, content).append(content));
    } catch (const MachineError&) {
        return;  // Farm nodes often have a read-only home.
    }
    if (writes_++ % writesBetweenTrims_ == 0) trim();
}

void DiskCache::trim() const {
    constexpr uint64_t diskBlockBytes = 4096;
    std::error_code ignored;
    std::multimap<std::filesystem::file_time_type, std::filesystem::path, std::greater<>> newestFirst;
    for (std::filesystem::directory_iterator entry(folder(), ignored), end; entry != end; entry.increment(ignored)) {
        const std::string name = entry->path().filename();
        if (name.size() == Hash().hex().size() && name.find_first_not_of("0123456789abcdef") == std::string::npos)
            newestFirst.emplace(entry->last_write_time(ignored), entry->path());
    }
    uint64_t total = 0;
    for (const auto& [time, path] : newestFirst) {
        const uint64_t bytes = std::filesystem::file_size(path, ignored);
        if (!ignored) total += std::max(bytes, diskBlockBytes);
        if (total > mostBytes_) std::filesystem::remove(path, ignored);
    }
}

}  // namespace wavereel
