#pragma once

// Private to src/media: high dynamic range and wide gamuts, brought into sRGB.

#include "core/image.hpp"
#include "media/libav/libav.hpp"

namespace wavereel {

/// Whether a picture's tags name HLG, PQ, or the primaries of BT.2020 or Display P3. Any other is taken for sRGB.
bool hasWideColor(const AVFrame& picture);

/// `rgba` holds AV_PIX_FMT_RGBA64, in the colours that the tags of `tagged` name. Highlights are rolled off, and what
/// lies outside sRGB's gamut is clipped.
Image srgbOfWideColor(const AVFrame& rgba, const AVFrame& tagged);

}  // namespace wavereel
