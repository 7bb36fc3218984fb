#include "job/parts_folder.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <random>
#include <thread>

#include <fmt/core.h>

#include "core/atomic_file.hpp"
#include "core/files.hpp"

namespace wavereel {
namespace {

/// Whether a file is named `prefix`, then so many hexadecimal digits, then `suffix`.
bool hasOurName(const std::filesystem::path& file, std::string prefix, int digits, const char* suffix) {
    for (int digit = 0; digit < digits; ++digit) prefix += "[0-9a-f]";
    return fnmatch((prefix + suffix).c_str(), file.filename().c_str(), 0) == 0;
}

bool isTemporary(const std::filesystem::path& file) {
    return hasOurName(file, ".wavereel-", 16, ".tmp");  // As AtomicFile and `publish` name them.
}

}  // namespace

PartsFolder::PartsFolder(const std::filesystem::path& output, FrameRange frames, Access access,
                         const std::function<void()>& whileWaiting)
    : path_(output.string() + ".parts"), access_(access) {
    // Frame n is byte n of the lock file. A run that leaves may remove the file and the folder at any moment.
    while (true) {
        std::error_code error;
        std::filesystem::create_directories(path_, error);
        if (error && error != std::errc::file_exists) throwWriteError(path_, error.value());
        lockFile_ = open(lockPath().c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lockFile_ < 0 && (errno != ENOENT || std::filesystem::is_symlink(path_))) throwWriteError(path_, errno);
        if (lockFile_ < 0) continue;

        const Locking locking = lock(access == Access::Alone ? F_WRLCK : F_RDLCK, frames.first, frames.count());
        if (locking != Locking::Busy && holdsCurrentLockFile()) return;
        close(lockFile_);
        if (locking == Locking::Busy) {
            whileWaiting();
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
    }
}

PartsFolder::~PartsFolder() {
    // Unlocking first lets one of two runs that leave together be the last.
    lock(F_UNLCK, 0, 0);
    const Locking locking = lock(F_WRLCK, 0, 0);
    const bool last =
        locking == Locking::Unsupported ? access_ == Access::Alone : locking == Locking::Done && holdsCurrentLockFile();
    if (last) {
        removeWhere(isTemporary);
        unlink(lockPath().c_str());
    }
    close(lockFile_);
    if (last) rmdir(path_.c_str());
}

std::filesystem::path PartsFolder::segmentPath(const Hash& key) const {
    return path_ / (key.hex() + ".segment");
}

void PartsFolder::publish(const std::filesystem::path& destination,
                          const std::function<void(const std::filesystem::path&)>& write) const {
    thread_local std::random_device random;
    const std::filesystem::path staged = path_ / fmt::format(".wavereel-{:08x}{:08x}.tmp", random(), random());
    write(staged);
    if (rename(staged.c_str(), destination.c_str()) != 0) throwWriteError(destination, errno);
}

void PartsFolder::removeSegmentsExcept(const std::set<std::filesystem::path>& kept) const {
    removeWhere([&](const std::filesystem::path& file) {
        return hasOurName(file, "", 32, ".segment") && !kept.contains(file);
    });
}

PartsFolder::Locking PartsFolder::lock(short type, off_t first, off_t count) const {
    // The system drops these locks with a killed process, and NFS passes them between machines.
    struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = first, .l_len = count};
    if (fcntl(lockFile_, F_OFD_SETLK, &range) == 0) return Locking::Done;
    return errno == EAGAIN || errno == EACCES ? Locking::Busy : Locking::Unsupported;
}

bool PartsFolder::holdsCurrentLockFile() const {
    struct stat held = {};
    struct stat named = {};
    return fstat(lockFile_, &held) == 0 && stat(lockPath().c_str(), &named) == 0 && held.st_ino == named.st_ino;
}

std::filesystem::path PartsFolder::lockPath() const {
    return path_ / ".wavereel.lock";
}

void PartsFolder::removeWhere(const std::function<bool(const std::filesystem::path&)>& unwanted) const {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(path_, error), end; !error && entry != end; entry.increment(error)) {
        if (unwanted(entry->path())) unlink(entry->path().c_str());
    }
}

}  // namespace wavereel
