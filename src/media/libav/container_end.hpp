#pragma once

#include <cstdint>

#include "core/files.hpp"

// libav takes the end of most files for the end of the recording, whatever their headers promise.

namespace wavereel {

/// Whether a file stops inside something whose length it states; docs/formats.md lists the formats, and it is false
/// for others. Whatever follows a whole recording, such as a tag or padding, is not looked at.
bool containerEndsEarly(const OpenFile& file);

/// Whether a Y4M file, whose pictures have `pictureBytes` each, stops inside one.
bool y4mEndsEarly(const OpenFile& file, int64_t pictureBytes);

}  // namespace wavereel
