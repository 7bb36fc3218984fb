#include <cstdint>
#include <cstdlib>

#include "assets/image/image_file.hpp"
#include "core/error.hpp"

// Reads the input as an image file of any format.

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        const wavereel::Image image = wavereel::decodeImage({reinterpret_cast<const char*>(data), size}, "fuzz");
        if (image.rgba.empty() || image.rgba.size() != 4 * image.size.area()) std::abort();
    } catch (const wavereel::InputError&) {
        // A refusal is a right answer.
    }
    return 0;
}
