#pragma once

// Private to src/media.

#include <cstdint>

#include "media/container/join.hpp"

namespace wavereel {

/// The join of a looping GIF. It decodes the segments' `frames` twice: for their colours, then to write them.
void writeGif(const JoinRequest& request, int64_t frames);

}  // namespace wavereel
