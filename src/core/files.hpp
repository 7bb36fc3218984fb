#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "core/hash.hpp"

namespace wavereel {

/// A whole regular file. Throws InputError, with no location, if it cannot be read or has more than `maxBytes`.
std::string readFile(const std::filesystem::path& path, int64_t maxBytes);

/// Every file that loading something read or looked for, by absolute path, with the hash of its content.
/// This is what decides whether earlier frames are stale, and what `--watch` watches.
class InputFiles {
public:
    /// `readFile`, remembered. A file that cannot be read is remembered too, with a zero hash.
    std::string read(const std::filesystem::path& path, int64_t maxBytes);

    void add(const std::filesystem::path& path, const Hash& content);
    void add(const InputFiles& other);

    const std::map<std::filesystem::path, Hash>& all() const { return files_; }

private:
    std::map<std::filesystem::path, Hash> files_;
};

/// A file that appears under its name only once it is whole. It is written under a hidden name beside it, which is
/// removed unless `commit` is called. Everything here throws MachineError.
class AtomicFile {
public:
    /// Creates missing folders and the hidden file, so a place that cannot be written fails here.
    explicit AtomicFile(std::filesystem::path path);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::string_view bytes);

    /// For libraries that open the file themselves.
    const std::filesystem::path& temporaryPath() const { return temporary_; }

    /// Replaces whatever had the name.
    void commit();

private:
    std::filesystem::path path_;
    std::filesystem::path temporary_;
    int descriptor_ = -1;
};

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// Throws the MachineError for a write that failed with `errorNumber` (an errno), with what the user can do.
[[noreturn]] void throwWriteError(const std::filesystem::path& path, int errorNumber);

/// `$XDG_CACHE_HOME/wavereel`, or `~/.cache/wavereel`; empty without a home. It may not exist or be writable.
std::filesystem::path cacheFolder();

}  // namespace wavereel
