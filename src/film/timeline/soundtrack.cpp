#include "film/timeline/soundtrack.hpp"

#include <algorithm>

#include "media/audio/audio_probe.hpp"

namespace wavereel {
namespace {

AudioClip clipOfSound(const Sound& sound, std::shared_ptr<const OpenFile> file, double length, const Excerpt& excerpt) {
    AudioClip clip{.file = std::move(file),
                   .at = sound.at,
                   .gain = sound.gain,
                   .from = std::max({sound.period.from, sound.at, excerpt.period.from}),
                   .to = std::min(sound.period.to, excerpt.period.to),
                   .fadeIn = sound.fadeIn,
                   .fadeOut = sound.fadeOut,
                   .duck = sound.duck};
    // A header's length may be a guess, so it ends a clip only where a fade must know the end.
    if (sound.fadeOut > 0 && length > 0) clip.to = std::min(clip.to, sound.at + length);
    // Where a shot cuts into the sound, the sound fades with the picture.
    if (clip.from == excerpt.period.from) clip.fadeIn = std::max(clip.fadeIn, excerpt.fadeIn);
    if (clip.to == excerpt.period.to) clip.fadeOut = std::max(clip.fadeOut, excerpt.fadeOut);
    clip.at += excerpt.shift;
    clip.from += excerpt.shift;
    clip.to += excerpt.shift;
    return clip;
}

}  // namespace

void addSounds(VideoTracks& tracks, const std::vector<Sound>& sounds, const Excerpt& excerpt,
               const ReelContext& context) {
    for (const Sound& sound : sounds) {
        context.attempt(sound.where, [&] {
            const std::shared_ptr<const OpenFile> file = context.load.inputs.open(sound.file, FileUse::Sound);
            const auto [seconds, isNew] = tracks.soundSeconds.try_emplace(file);
            if (isNew) seconds->second = probeAudio(file);
            const AudioClip clip = clipOfSound(sound, file, seconds->second, excerpt);
            if (clip.from < clip.to) tracks.audio.push_back(clip);
        });
    }
}

void addSubtitles(VideoTracks& tracks, const std::vector<SubtitleTrack>& subtitles, const Excerpt& excerpt) {
    for (const SubtitleTrack& source : subtitles) {
        for (const SubtitleCue& cue : source.cues) {
            const double from = std::max(cue.from, excerpt.period.from);
            const double to = std::min(cue.to, excerpt.period.to);
            if (to <= from) continue;
            auto track = std::ranges::find(tracks.subtitles, source.language, &SubtitleTrack::language);
            if (track == tracks.subtitles.end()) track = tracks.subtitles.insert(track, {.language = source.language});
            track->cues.push_back({from + excerpt.shift, to + excerpt.shift, cue.text});
        }
    }
}

}  // namespace wavereel
