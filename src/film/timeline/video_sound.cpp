#include "film/timeline/video_sound.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "film/loading/frame_span.hpp"
#include "film/loading/video_library.hpp"

namespace wavereel {
namespace {

constexpr int64_t mostHeardLoops = 100'000;

/// When the video can be heard, and how it fades there, all on the output's clock.
AudioClip envelopeOfVideo(const Playback& playback, const Showing& showing, const Excerpt& excerpt) {
    const Period& shown = showing.period;
    const Period& held = excerpt.period;
    const double fade = std::min(showing.fade, (shown.to - shown.from) / 2);
    return {.gain = playback.gain,
            .from = std::max(shown.from, held.from) + excerpt.shift,
            .to = std::min(shown.to, held.to) + excerpt.shift,
            .fadeIn = std::max(shown.from >= held.from ? fade : 0,
                               shown.from < held.from + excerpt.fadeIn ? excerpt.fadeIn : 0),
            .fadeOut =
                std::max(shown.to <= held.to ? fade : 0, shown.to > held.to - excerpt.fadeOut ? excerpt.fadeOut : 0)};
}

void addSoundOfVideo(VideoTracks& tracks, const Playback& playback, const Showing& showing, const Excerpt& excerpt,
                     const ReelContext& context) {
    AudioClip clip = envelopeOfVideo(playback, showing, excerpt);
    if (playback.gain == 0 || clip.to <= clip.from) return;
    const VideoPlayer player = context.videos.play(playback, context.load.inputs, FileUse::Sound);
    const std::optional<double> soundStart = context.videos.soundStartOf(*player.footage());
    if (!soundStart) return;
    clip.file = player.footage()->file();

    // Played once, it runs on past the last picture: a screen recorder writes none while nothing moves.
    const double length = playback.loop ? player.seconds() : playback.trimEnd - playback.trimStart;
    const double start = playback.at + excerpt.shift;
    const double first = playback.loop ? std::max(std::floor((clip.from - start) / length), 0.0) : 0;
    const double count = playback.loop ? std::ceil((clip.to - start) / length) - first : 1;
    if (count > mostHeardLoops) {
        throw InputError(fmt::format(R"(its sound would loop {:.0f} times, and the limit is {}; give it "gain": 0)",
                                     count, mostHeardLoops));
    }
    const auto jointAt = [&](double round) { return round > 0 ? start + round * length : start; };
    for (int64_t index = 0; static_cast<double>(index) < count; ++index) {
        const double round = first + static_cast<double>(index);
        clip.cutIn = jointAt(round);
        clip.cutOut = jointAt(round + 1);
        clip.at = clip.cutIn - playback.trimStart + *soundStart;
        if (clip.cutIn < clip.to && clip.cutOut > clip.from) tracks.audio.push_back(clip);
    }
}

}  // namespace

void addVideoSounds(VideoTracks& tracks, const Presentation& presentation, const Excerpt& excerpt,
                    const ReelContext& context) {
    const auto add = [&](const SourceLocation& where, const Playback& playback, const Showing& showing) {
        context.attempt(where, [&] { addSoundOfVideo(tracks, playback, showing, excerpt, context); });
    };
    // A screen's picture is often its material's colour and its emission too.
    std::set<Hash> heard;
    for (const Playback& texture : presentation.videoTextures) {
        const Hash timing = hashNumbers(texture.at, texture.trimStart, texture.trimEnd, texture.loop);
        if (texture.gain > 0 && heard.insert(timing.then(texture.file.lexically_normal().native())).second)
            add(texture.where, texture, {});
    }
    for (const Overlay& overlay : presentation.overlays) {
        if (const auto* video = std::get_if<VideoOverlay>(&overlay.content))
            add(overlay.where, video->playback, overlay.showing);
    }
}

}  // namespace wavereel
