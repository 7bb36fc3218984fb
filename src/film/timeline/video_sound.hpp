#pragma once

#include "film/timeline/soundtrack.hpp"

namespace wavereel {

/// Adds what the excerpt holds of the sound of each video overlay and texture. Mistakes go to the context.
void addVideoSounds(VideoTracks& tracks, const Presentation& presentation, const Excerpt& excerpt,
                    const ReelContext& context);

}  // namespace wavereel
