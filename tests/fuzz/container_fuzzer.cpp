// Looks for the end of the input as a sound or video file.

#include "fuzzer.hpp"
#include "media/libav/container_end.hpp"
#include "memory_file.hpp"

void fuzz(std::string_view input) {
    const wavereel::OpenFile file(memoryFile(input));
    wavereel::containerEndsEarly(file);
    wavereel::y4mEndsEarly(file, 6);
}
