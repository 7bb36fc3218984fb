#pragma once

#include <string>
#include <string_view>

namespace wavereel {

/// A page that is opened from a file can show a picture but not read it. It can run a script, so this one hands a
/// picture's values to page/pixel_readout.js, as a PNG file. For an EXR file, that PNG's 16 bits are those of half
/// floats. Throws InputError, quoting `name`.
std::string pixelScriptOf(std::string_view picture, const std::string& name);

}  // namespace wavereel
