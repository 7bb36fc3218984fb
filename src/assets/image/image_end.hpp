#pragma once

#include <string_view>

namespace wavereel {

/// Whether an image file stops before its last pixel, or before the mark that ends its format. stb_image would fill in
/// the rest and report success, or never return. What follows a whole image is not looked at. False for TIFF, PNM and
/// EXR, whose decoders see it for themselves.
bool imageEndsEarly(std::string_view bytes);

}  // namespace wavereel
