#include "media/libav/base64.hpp"

#include <cstdint>
#include <utility>

extern "C" {
#include <libavutil/base64.h>
}

#include "core/error.hpp"

namespace wavereel {

std::string encodeBase64(std::string_view bytes) {
    const size_t room = AV_BASE64_SIZE(bytes.size());
    if (!std::in_range<int>(room)) throw InputError("a file of 1.5 GiB or more is too large for base64");
    std::string text(room, '\0');
    av_base64_encode(text.data(), static_cast<int>(room), reinterpret_cast<const uint8_t*>(bytes.data()),
                     static_cast<int>(bytes.size()));
    text.pop_back();  // Its terminator.
    return text;
}

}  // namespace wavereel
