#pragma once

#include <string>
#include <string_view>

#include "core/image.hpp"
#include "core/rational.hpp"

namespace wavereel {

/// A YUV4MPEG2 stream is this header, then for each frame `y4mFrameHeader` and the bytes of a `Yuv420` frame.
std::string y4mHeader(Size size, Rational fps);

constexpr std::string_view y4mFrameHeader = "FRAME\n";

}  // namespace wavereel
