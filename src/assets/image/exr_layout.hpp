#pragma once

#include "assets/image/image_decoders.hpp"

namespace wavereel {

/// Refuses an OpenEXR file that is cut short, in any part or level, or whose headers pass a limit. The library would
/// first take memory for all that they claim, and would not miss what is never asked for.
void checkExrLayout(const EncodedImage& file);

}  // namespace wavereel
