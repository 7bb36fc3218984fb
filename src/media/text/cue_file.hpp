#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "media/text/layout.hpp"

namespace wavereel {

enum class CueFormat { Srt, WebVtt };

/// These go by a file's extension.
std::optional<CueFormat> cueFormatOf(const std::filesystem::path& file);
bool isAssFile(const std::filesystem::path& file);

struct Cue {
    double from = 0;
    double to = 0;
    std::vector<TextSpan> spans;
    std::optional<int> column;  ///< The third of the frame that the file puts it in, from 0 at the left,
    std::optional<int> row;     ///< and from 0 at the top.
    std::optional<Color> background;
    int line = 0;            ///< Of its times, in the file.
    std::string identifier;  ///< Only WebVTT has them.
};

/// Reads SubRip or WebVTT text. What is not the format's markup is literal, and in `color` unless the file gives
/// another. Cues without text or time are left out. Throws InputError, located in `file`.
std::vector<Cue> parseCues(std::string_view text, CueFormat format, const std::string& file, const Color& color);

}  // namespace wavereel
