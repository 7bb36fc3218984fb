#pragma once

// Private to src/media.

#include "core/image.hpp"
#include "media/libav/libav.hpp"

namespace wavereel {

/// A picture that points at the pixels of a YUV or `Rgb` frame, and so must not outlive them.
Av<AVFrame> borrowPicture(const FrameView& frame);

/// A copy of an RGB or RGBA frame of 8 or 16 bits in one of the codec table's other layouts. YUV is BT.709 in limited
/// range; 4:2:0 is sited left and padded to `evenSize`.
Av<AVFrame> convertPicture(const FrameView& frame, AVPixelFormat format);

}  // namespace wavereel
