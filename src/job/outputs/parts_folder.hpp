#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>

#include "core/hash.hpp"
#include "job/frame_list.hpp"

namespace wavereel {

/// `OUT.parts/`: where an output's unfinished work lies, and where runs that write the same output take turns.
/// Everything here throws MachineError.
class PartsFolder {
public:
    enum class Access {
        Alone,   ///< No other run works on these frames.
        Shared,  ///< Shards do, together.
    };

    /// Creates the folder, and sleeps while other runs stand in the way. `whileWaiting` is called often during that
    /// time, and may throw. On a file system without locks nobody waits.
    PartsFolder(const std::filesystem::path& output, const FrameList& frames, Access access,
                const std::function<void()>& whileWaiting);

    /// The last run to leave removes what killed runs left half-written, and the folder if nothing else is in it.
    ~PartsFolder();
    PartsFolder(const PartsFolder&) = delete;
    PartsFolder& operator=(const PartsFolder&) = delete;

    /// Does what a killed run had no time to do as it left, unless another is at work there.
    static void tidy(const std::filesystem::path& output);

    const std::filesystem::path& path() const { return path_; }

    /// Whether another run stood in the way.
    bool hasWaited() const { return hasWaited_; }

    std::filesystem::path segmentPath(const Hash& key) const;

    /// The finished segments of every run, each with its size in bytes.
    std::map<std::filesystem::path, uintmax_t> segments() const;

private:
    enum class Locking { Done, Busy, Unsupported };

    Locking lockAll(std::span<const FrameRange> ranges) const;
    Locking lock(short type, off_t first, off_t count) const;
    bool holdsCurrentLockFile() const;
    std::filesystem::path lockPath() const;

    std::filesystem::path path_;
    Access access_;
    int lockFile_ = -1;
    bool hasWaited_ = false;
};

}  // namespace wavereel
