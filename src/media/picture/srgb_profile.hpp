#pragma once

#include <string>

namespace wavereel {

/// An ICC profile of sRGB, for the formats that have no shorter way to say so.
const std::string& srgbProfile();

}  // namespace wavereel
