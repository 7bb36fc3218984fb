#pragma once

#include <vector>

#include "film/loading/reel_context.hpp"
#include "media/tracks.hpp"

namespace wavereel {

/// The part of a scene's clock that an output holds, and where.
struct Excerpt {
    Period period;     ///< On the scene's clock.
    double shift = 0;  ///< Added to the scene's times, it gives the output's.
    double fadeIn = 0;
    double fadeOut = 0;
};

/// Adds what the excerpt holds of each sound. A file is checked once, however many excerpts name it. Mistakes go to
/// the context.
void addSounds(VideoTracks& tracks, const std::vector<Sound>& sounds, const Excerpt& excerpt,
               const ReelContext& context);

/// Adds the cues that the excerpt holds, each to the track of its language.
void addSubtitles(VideoTracks& tracks, const std::vector<SubtitleTrack>& subtitles, const Excerpt& excerpt);

}  // namespace wavereel
