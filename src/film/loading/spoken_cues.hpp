#pragma once

#include "scene/reading/marker_sources.hpp"

namespace wavereel {

/// Serves as `MarkerSources::readCues`.
std::vector<SpokenCue> readSpokenCues(std::string_view bytes, const std::string& encoding,
                                      const std::filesystem::path& file);

}  // namespace wavereel
