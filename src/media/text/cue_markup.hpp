#pragma once

#include "media/text/cue_file.hpp"
#include "media/text/cue_style.hpp"

namespace wavereel {

/// Turns a cue's text into its spans, which start in `style`. Tags may also set its place and background.
void readCueMarkup(Cue& cue, std::string_view text, CueFormat format, const CueStyleSheet& sheet,
                   const CueStyle& style);

}  // namespace wavereel
