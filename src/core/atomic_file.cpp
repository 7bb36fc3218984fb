#include "core/atomic_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <utility>

#include <fmt/core.h>

#include "core/error.hpp"

namespace wavereel {

namespace fs = std::filesystem;

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    if (path_.has_parent_path()) fs::create_directories(path_.parent_path(), error);
    if (error) throwWriteError(path_, error.value());
    if (fs::is_directory(path_, error)) throwWriteError(path_, EISDIR);

    // Random, not the process id: machines that share a folder can have equal ids.
    std::random_device random;
    temporary_ = path_.parent_path() / fmt::format(".wavereel-{:08x}{:08x}.tmp", random(), random());
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) throwWriteError(path_, errno);
}

AtomicFile::~AtomicFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) throwWriteError(path_, errno);
        if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
    }
}

void AtomicFile::commit() {
    // Network file systems report a full disk only when the file is closed.
    if (close(std::exchange(descriptor_, -1)) != 0 || rename(temporary_.c_str(), path_.c_str()) != 0) {
        throwWriteError(path_, errno);
    }
    temporary_.clear();
}

void writeFileAtomically(const fs::path& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

void throwWriteError(const fs::path& path, int errorNumber) {
    const bool full = errorNumber == ENOSPC || errorNumber == EDQUOT || errorNumber == EFBIG;
    throw MachineError(
        fmt::format("cannot write \"{}\": {}; {}", path.string(), std::generic_category().message(errorNumber),
                    full ? "free some space and run the same command again" : "choose a place that you can write to"));
}

}  // namespace wavereel
