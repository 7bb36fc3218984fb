#pragma once

// Private to src/media.

#include "media/libav/libav.hpp"
#include "media/video/video_settings.hpp"

namespace wavereel {

/// An open encoder whose output depends on neither the processor nor its number of cores, refers to no picture outside
/// its own run, and has the same headers whatever it is given. Its timestamps count frames.
Av<AVCodecContext> openVideoEncoder(const VideoSettings& settings);

}  // namespace wavereel
