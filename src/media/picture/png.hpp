#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/image.hpp"

namespace wavereel {

/// A PNG file's text chunks by keyword. A keyword is 1 to 79 ASCII characters; a value is UTF-8.
using PngText = std::map<std::string, std::string>;

/// A whole PNG file of an RGB or RGBA frame of 8 or 16 bits, marked as sRGB. Any thread may call this.
std::string encodePng(const FrameView& frame, const PngText& text = {});

/// The uncompressed text chunks of a PNG file; none for bytes that are not one.
PngText readPngText(std::string_view file);

/// Whether a PNG file runs to its end with every checksum right. It does not decode the picture.
bool isWholePng(std::string_view file);

/// `encodePng` with one text chunk, which holds the caller's note and a hash of the rest of the file.
std::string encodeSealedPng(const FrameView& frame, std::string_view note);

/// The note of a file that is byte for byte what `encodeSealedPng` gave. Editors keep text, but not the hash true.
std::optional<std::string> inspectPng(std::string_view file);

/// The note in the last bytes of such a file. Nothing before it is checked.
std::optional<std::string> peekPngNote(std::string_view end);

}  // namespace wavereel
