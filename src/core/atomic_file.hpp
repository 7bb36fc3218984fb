#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

// The one way in which files are written. Everything here throws MachineError.

namespace wavereel {

/// A file that appears under its name only once it is whole. It is written under a hidden name, which is removed unless
/// `commit` is called. A symbolic link is written through, and anything else that is not a regular file is refused.
class AtomicFile {
public:
    /// Creates missing folders and the hidden file, so a place that cannot be written fails here. That file lies beside
    /// the real one, or in `scratch`, a folder on the same file system as `path`'s.
    explicit AtomicFile(std::filesystem::path path, const std::filesystem::path& scratch = {});
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::string_view bytes);

    /// As `lseek`, for a format whose start is filled in last.
    int64_t seek(int64_t offset, int whence);
    const std::filesystem::path& temporaryPath() const { return temporary_; }

    /// Gives the file its name. In an older one's place it gets that one's permissions, and is flushed to disk first,
    /// so that a power cut leaves one of the two. A new file is not flushed.
    void commit();

private:
    std::filesystem::path path_;
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    int descriptor_ = -1;
};

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// The file that a write to `path` changes: where it leads if it is a link, and else `path` as it is.
std::filesystem::path writeTarget(const std::filesystem::path& path);

/// Returns when a file's content and name would survive a power cut.
void flushToDisk(const std::filesystem::path& file);

/// The same for all that lies on a folder's file system, which is quicker than many files one by one.
void flushFileSystem(const std::filesystem::path& folder);

/// Throws the MachineError for a write that failed with `errorNumber` (an errno), with what the user can do.
[[noreturn]] void throwWriteError(const std::filesystem::path& path, int errorNumber);

}  // namespace wavereel
