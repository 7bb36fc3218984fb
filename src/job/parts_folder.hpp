#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "core/hash.hpp"
#include "core/rational.hpp"

namespace wavereel {

/// `OUT.parts/`: where an output's unfinished work lies, and where runs that write the same output take turns.
/// It removes only files with names that it gives out itself. Everything here throws MachineError.
class PartsFolder {
public:
    enum class Access {
        Alone,   ///< No other run works on these frames.
        Shared,  ///< Shards do, together.
    };

    /// Creates the folder, and sleeps while other runs stand in the way. `whileWaiting` is called often during that
    /// time, and may throw. On a file system without locks nobody waits.
    PartsFolder(const std::filesystem::path& output, FrameRange frames, Access access,
                const std::function<void()>& whileWaiting);

    /// The last run to leave removes what killed runs left half-written, and the folder if nothing else is in it.
    ~PartsFolder();
    PartsFolder(const PartsFolder&) = delete;
    PartsFolder& operator=(const PartsFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

    std::filesystem::path segmentPath(const Hash& key) const;

    /// Has `write` make a file in here, then moves it to `destination`. So a killed run leaves nothing elsewhere.
    void publish(const std::filesystem::path& destination,
                 const std::function<void(const std::filesystem::path&)>& write) const;

    void removeSegmentsExcept(const std::set<std::filesystem::path>& kept) const;

private:
    enum class Locking { Done, Busy, Unsupported };

    Locking lock(short type, off_t first, off_t count) const;
    bool holdsCurrentLockFile() const;
    std::filesystem::path lockPath() const;
    void removeWhere(const std::function<bool(const std::filesystem::path&)>& unwanted) const;

    std::filesystem::path path_;
    Access access_;
    int lockFile_ = -1;
};

}  // namespace wavereel
