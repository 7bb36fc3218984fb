#include "core/atomic_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <optional>
#include <random>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/paths.hpp"
#include "core/unfinished_files.hpp"

namespace wavereel {

namespace fs = std::filesystem;

namespace {

std::mutex unfinishedMutex;
std::set<const AtomicFile*> unfinished;

void setUnfinished(const AtomicFile* file, bool is) {
    const std::lock_guard lock(unfinishedMutex);
    if (is) unfinished.insert(file);
    if (!is) unfinished.erase(file);
}

/// The regular file that `path` names, if there is one. Throws for anything else.
std::optional<struct stat> fileToReplace(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        if (errno == ENOENT) return std::nullopt;
        throwWriteError(path, errno);  // Such as for a link that the kernel would not follow.
    }
    if (S_ISDIR(status.st_mode)) throwWriteError(path, EISDIR);
    if (!S_ISREG(status.st_mode)) {
        throw MachineError(fmt::format("cannot write \"{}\": it is a pipe or a device; name a file", path.string()));
    }
    return status;
}

/// As far as we may and the file system can. What fails leaves the file more private, never less.
void copyPermissions(const fs::path& from, const struct stat& status, const fs::path& to) {
    const bool sameGroup = chown(to.c_str(), status.st_uid, status.st_gid) == 0 ||
                           chown(to.c_str(), static_cast<uid_t>(-1), status.st_gid) == 0;
    constexpr const char* listName = "system.posix_acl_access";
    std::string list(std::max<ssize_t>(0, getxattr(from.c_str(), listName, nullptr, 0)), '\0');
    if (list.empty()) {
        removexattr(to.c_str(), listName);  // One that it has inherited from its folder.
    } else if (getxattr(from.c_str(), listName, list.data(), list.size()) < 0 ||
               setxattr(to.c_str(), listName, list.data(), list.size(), 0) != 0) {
        return;
    }
    // Another group gets no more than everybody had.
    const mode_t groupBits = sameGroup ? S_IRWXG : (status.st_mode & S_IRWXO) << 3;
    chmod(to.c_str(), status.st_mode & (S_IRWXU | groupBits | S_IRWXO));
}

/// Applies `fsync` or `syncfs`. What cannot be opened or has no such call cannot be flushed, which is no failure.
void flushWith(int (*flush)(int), const fs::path& path, const fs::path& nameInMessages) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    const int error = flush(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    if (error != 0 && error != EINVAL && error != ENOTSUP && error != ENOSYS) throwWriteError(nameInMessages, error);
}

}  // namespace

AtomicFile::AtomicFile(fs::path path, const fs::path& scratch) : path_(std::move(path)) {
    const bool replaces = fileToReplace(path_).has_value();
    target_ = writeTarget(path_);
    std::error_code error;
    if (!replaces && target_.has_parent_path()) fs::create_directories(target_.parent_path(), error);
    if (error) throwWriteError(path_, error.value());

    // Random, not the process id: machines that share a folder can have equal ids.
    thread_local std::random_device random;
    const bool beside = scratch.empty() || target_ != path_;  // A link may lead to another file system.
    temporary_ =
        (beside ? target_.parent_path() : scratch) / fmt::format(".wavereel-{:08x}{:08x}.tmp", random(), random());
    setUnfinished(this, true);  // Before the file exists, so that it never does without being listed.
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    if (descriptor_ >= 0) return;
    const int failure = errno;
    setUnfinished(this, false);
    throwWriteError(path_, failure);
}

AtomicFile::~AtomicFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
    setUnfinished(this, false);
}

void AtomicFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) throwWriteError(path_, errno);
        if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
    }
}

int64_t AtomicFile::seek(int64_t offset, int whence) {
    return lseek(descriptor_, offset, whence);
}

void AtomicFile::commit() {
    // Network file systems report a full disk only when the file is closed.
    if (close(std::exchange(descriptor_, -1)) != 0) throwWriteError(path_, errno);
    if (const std::optional<struct stat> older = fileToReplace(path_)) {
        flushWith(fsync, temporary_, path_);
        copyPermissions(target_, *older, temporary_);
    }
    if (rename(temporary_.c_str(), target_.c_str()) != 0) throwWriteError(path_, errno);
    setUnfinished(this, false);
    temporary_.clear();
}

std::vector<fs::path> abandonUnfinishedFiles() {
    unfinishedMutex.lock();  // For good.
    std::vector<fs::path> files(unfinished.size());
    std::ranges::transform(unfinished, files.begin(), &AtomicFile::temporaryPath);
    return files;
}

void writeFileAtomically(const fs::path& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

fs::path writeTarget(const fs::path& path) {
    std::error_code error;
    if (!fs::is_symlink(path, error)) return path;
    try {
        return resolvedPath(path);
    } catch (const InputError&) {
        throwWriteError(path, ELOOP);
    }
}

void flushToDisk(const fs::path& file) {
    flushWith(fsync, file, file);
    flushWith(fsync, fs::absolute(writeTarget(file)).parent_path(), file);
}

void flushFileSystem(const fs::path& folder) {
    flushWith(syncfs, folder, folder);
}

void throwWriteError(const fs::path& path, int errorNumber) {
    const bool full = errorNumber == ENOSPC || errorNumber == EDQUOT || errorNumber == EFBIG;
    throw MachineError(
        fmt::format("cannot write \"{}\": {}; {}", path.string(), std::generic_category().message(errorNumber),
                    full ? "free some space and run the same command again" : "choose a place that you can write to"));
}

}  // namespace wavereel
