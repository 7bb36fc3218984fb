#pragma once

#include <string>
#include <string_view>

#include "core/image.hpp"

namespace wavereel {

/// A whole WebP file of an `Rgb` or `Rgba` frame, marked as sRGB. `quality` is from 1 to 100, which is lossless; alpha
/// always is. A comment, if there is one, ends the file. Any thread may call this. Throws InputError for a picture
/// with more detail than the format has room for.
std::string encodeWebp(const FrameView& frame, int quality, std::string_view comment = {});

}  // namespace wavereel
