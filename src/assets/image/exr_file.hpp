#pragma once

// What an OpenEXR file holds beside the picture that `decodeTexture` gives. Everything here throws as that does.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace wavereel {

/// Each pixel of the display window, by the channel's name: an integer, or the bits of a float, which a half becomes.
/// In any part but the first, the name follows the part's and a slash.
using ExrChannels = std::map<std::string, std::vector<uint32_t>>;

/// Those of every part, with nothing converted.
ExrChannels decodeExrChannels(std::string_view bytes, std::string_view name);

/// The string attributes of the first part.
std::map<std::string, std::string> readExrText(std::string_view bytes, std::string_view name);

}  // namespace wavereel
