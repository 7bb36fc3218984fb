#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <string>

#include "media/libav/container_end.hpp"

// Looks for the end of the input as a sound or video file.

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    static const int descriptor = memfd_create("fuzz", 0);
    if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, data, size, 0) != static_cast<ssize_t>(size)) std::abort();
    const wavereel::OpenFile file("/proc/self/fd/" + std::to_string(descriptor));
    wavereel::containerEndsEarly(file);
    wavereel::y4mEndsEarly(file, 6);
    return 0;
}
