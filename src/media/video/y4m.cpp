#include "media/video/y4m.hpp"

#include <fmt/format.h>

namespace wavereel {

std::string y4mHeader(Size size, Rational fps) {
    // "420mpeg2" is chroma sited left. The format has no field for the matrix or the transfer function.
    const Size stored = evenSize(size);
    return fmt::format("YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C420mpeg2 XYSCSS=420MPEG2 XCOLORRANGE=LIMITED\n", stored.width,
                       stored.height, fps.numerator, fps.denominator);
}

}  // namespace wavereel
