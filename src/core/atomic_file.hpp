#pragma once

#include <filesystem>
#include <string_view>

namespace wavereel {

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

}  // namespace wavereel
