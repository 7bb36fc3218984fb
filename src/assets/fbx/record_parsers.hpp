#pragma once

#include <optional>

#include "assets/fbx/records.hpp"

// The two encodings, for records.cpp.

namespace wavereel {

/// Nothing if the bytes do not start as a binary file does.
std::optional<FbxFile> parseBinaryFbx(std::string_view bytes, FbxTally entries);
FbxFile parseTextFbx(std::string_view text, FbxTally entries);

/// Takes the next number off a text array; nothing at its end. A word that is no number, such as `1.#INF`, is NaN.
std::optional<FbxValue> takeFbxNumber(std::string_view& text);

}  // namespace wavereel
