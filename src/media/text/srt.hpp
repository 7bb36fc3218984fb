#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "media/text/layout.hpp"

namespace wavereel {

struct SrtCue {
    double from = 0;
    double to = 0;
    std::vector<TextSpan> spans;
    int keypad = 0;  ///< Its place in the frame, as a digit's on a numeric keypad; 0 if the file gives none.
    int line = 0;    ///< Of its times, in the file.
};

/// Reads SubRip text. The tags `<i>`, `<b>`, `<u>`, `<font>` and `{\...}` are the format's markup; all else is literal,
/// and in `color` unless a tag gives another. Throws InputError, located in `file`.
std::vector<SrtCue> parseSrt(std::string_view text, const std::string& file, const Color& color);

}  // namespace wavereel
