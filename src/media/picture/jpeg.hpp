#pragma once

#include <string>
#include <string_view>

#include "core/image.hpp"

namespace wavereel {

/// A whole JPEG file of an `Rgb` or `Rgba` frame, without its alpha, marked as sRGB. `quality` is from 1 to 100. A
/// comment, if there is one, lies near the start. Any thread may call this.
std::string encodeJpeg(const FrameView& frame, int quality, std::string_view comment = {});

}  // namespace wavereel
