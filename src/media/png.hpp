#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/image.hpp"

namespace wavereel {

/// A PNG file's text chunks by keyword. A keyword is 1 to 79 ASCII characters; a value is UTF-8.
using PngText = std::map<std::string, std::string>;

/// A whole PNG file of an `Rgb` or `Rgba` frame, marked as sRGB. Any thread may call this.
std::string encodePng(const FrameView& frame, const PngText& text = {});

/// The uncompressed text chunks of a PNG file; none for bytes that are not one.
PngText readPngText(std::string_view file);

/// Whether a PNG file runs to its end with every checksum right. It does not decode the picture.
bool isWholePng(std::string_view file);

}  // namespace wavereel
