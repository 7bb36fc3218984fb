#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/reading/marker_sources.hpp"

namespace wavereel {

/// Finds a subtitle file's cues by what lasts when it is recorded again: their identifiers and their words.
class CueSheet {
public:
    struct Found {
        double from = 0;
        double to = 0;
    };

    /// `file` is for messages.
    CueSheet(std::vector<SpokenCue> cues, std::string file);

    /// In order of time.
    std::span<const SpokenCue> cues() const { return cues_; }

    /// The cue with this identifier, or else the cues that these words run through. Throws InputError, with no
    /// location, unless there is exactly one answer.
    Found find(std::string_view sought) const;

private:
    std::vector<Found> findWords(const std::string& words) const;
    const SpokenCue& cueAt(size_t offset) const;
    std::string hintFor(std::string_view words) const;

    std::vector<SpokenCue> cues_;
    std::string file_;
    std::string words_;           ///< Of all the cues, as they are compared.
    std::vector<size_t> starts_;  ///< Of each cue's, in `words_`.
};

}  // namespace wavereel
