// For LD_PRELOAD: a write that would take a file past $ROOM_BYTES fails as on a full disk. RLIMIT_FSIZE cannot stand in
// for that, since newer versions of lavapipe keep their memory in a file, which would meet the limit first.

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's are reserved names.
extern "C" ssize_t write(int descriptor, const void* bytes, size_t count) {
    const off_t at = descriptor > STDERR_FILENO ? lseek(descriptor, 0, SEEK_CUR) : -1;
    const char* room = std::getenv("ROOM_BYTES");
    if (at >= 0 && room != nullptr && at + count > std::strtoull(room, nullptr, 10)) {
        errno = ENOSPC;
        return -1;
    }
    return syscall(SYS_write, descriptor, bytes, count);
}
