#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scene/description/marker.hpp"

namespace wavereel {

/// A cue of a subtitle file, without its looks.
struct SpokenCue {
    std::string identifier;  ///< Only WebVTT has them.
    std::string text;
    double from = 0;
    double to = 0;
};

/// What a document's markers take from outside it.
struct MarkerSources {
    /// A film's, on the clock of the shot that is being loaded.
    std::vector<Marker> given;

    /// Reads a subtitle file's bytes, which the modules above this one can. Throws InputError.
    std::vector<SpokenCue> (*readCues)(std::string_view bytes, const std::string& encoding,
                                       const std::filesystem::path& file) = nullptr;
};

}  // namespace wavereel
