#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/image.hpp"
#include "core/rational.hpp"

namespace wavereel {

/// Of a stream with that many bits a channel, or else 8. Throws InputError.
PixelFormat y4mFormat(std::optional<int> bits);

/// A YUV4MPEG2 stream is this header, then for each frame `y4mFrameHeader` and the bytes of a YUV frame.
std::string y4mHeader(Size size, Rational fps, PixelFormat format);

constexpr std::string_view y4mFrameHeader = "FRAME\n";

}  // namespace wavereel
