#include "job/outputs/parts_folder.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <thread>
#include <vector>

#include "core/atomic_file.hpp"

namespace wavereel {
namespace {

/// The files in a folder that are named `prefix`, then so many hexadecimal digits, then `suffix`.
std::vector<std::filesystem::path> filesNamed(const std::filesystem::path& folder, std::string prefix, int digits,
                                              const char* suffix) {
    for (int digit = 0; digit < digits; ++digit) prefix += "[0-9a-f]";
    const std::string pattern = prefix + suffix;
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (fnmatch(pattern.c_str(), entry->path().filename().c_str(), 0) == 0) files.push_back(entry->path());
    }
    return files;
}

}  // namespace

PartsFolder::PartsFolder(const std::filesystem::path& output, const FrameList& frames, Access access,
                         const std::function<void()>& whileWaiting)
    : path_(output.string() + ".parts"), access_(access) {
    constexpr size_t mostLocks = 1000;  // Taking one costs a look at all the others.
    const std::vector<FrameRange> ranges = frames.coveringRanges(mostLocks);

    // Frame n is byte n of the lock file. A run that leaves may remove the file and the folder at any moment.
    while (true) {
        std::error_code error;
        std::filesystem::create_directories(path_, error);
        if (error && error != std::errc::file_exists) throwWriteError(path_, error.value());
        lockFile_ = open(lockPath().c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lockFile_ < 0 && (errno != ENOENT || std::filesystem::is_symlink(path_))) throwWriteError(path_, errno);
        if (lockFile_ < 0) continue;

        const Locking locking = lockAll(ranges);
        if (locking != Locking::Busy && holdsCurrentLockFile()) return;
        close(lockFile_);
        if (locking == Locking::Busy) {
            hasWaited_ = true;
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
    if (last && locking == Locking::Done) {
        // As AtomicFile names them. Without locks, they may be those of a run that is still going.
        for (const std::filesystem::path& file : filesNamed(path_, ".wavereel-", 16, ".tmp")) unlink(file.c_str());
    }
    if (last) unlink(lockPath().c_str());
    close(lockFile_);
    if (last) rmdir(path_.c_str());
}

void PartsFolder::tidy(const std::filesystem::path& output) {
    if (std::error_code error; !std::filesystem::is_directory(output.string() + ".parts", error)) return;
    struct InUse {};
    try {
        const PartsFolder visit(output, FrameList(), Access::Shared, [] { throw InUse(); });
    } catch (const InUse&) {
        // That run will do it.
    }
}

std::filesystem::path PartsFolder::segmentPath(const Hash& key) const {
    return path_ / (key.hex() + ".segment");
}

std::map<std::filesystem::path, uintmax_t> PartsFolder::segments() const {
    std::map<std::filesystem::path, uintmax_t> found;
    for (const std::filesystem::path& file : filesNamed(path_, "", 32, ".segment")) {
        std::error_code error;
        const uintmax_t bytes = file_size(file, error);
        if (!error) found.emplace(file, bytes);
    }
    return found;
}

PartsFolder::Locking PartsFolder::lockAll(std::span<const FrameRange> ranges) const {
    for (const FrameRange& range : ranges) {
        const Locking locking = lock(access_ == Access::Alone ? F_WRLCK : F_RDLCK, range.first, range.count());
        if (locking != Locking::Done) return locking;
    }
    return Locking::Done;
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

}  // namespace wavereel
