#include "media/video/y4m.hpp"

#include <fmt/format.h>

#include "core/error.hpp"

namespace wavereel {

PixelFormat y4mFormat(std::optional<int> bits) {
    if (bits.value_or(8) == 8) return PixelFormat::Yuv420;
    if (bits == 10) return PixelFormat::Yuv420p10;
    throw InputError(fmt::format("a stream has 8 or 10 bits a channel, not {}", *bits));
}

std::string y4mHeader(Size size, Rational fps, PixelFormat format) {
    // "420mpeg2" is chroma sited left, which ten bits have no name for. Nor has the format a field for the matrix or
    // the transfer function.
    const char* layout = format == PixelFormat::Yuv420p10 ? "C420p10 XYSCSS=420P10" : "C420mpeg2 XYSCSS=420MPEG2";
    const Size stored = evenSize(size);
    return fmt::format("YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 {} XCOLORRANGE=LIMITED\n", stored.width, stored.height,
                       fps.numerator, fps.denominator, layout);
}

}  // namespace wavereel
