#pragma once

#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace wavereel {

struct AudioClip {
    std::shared_ptr<const OpenFile> file;
    double at = 0;  ///< When the file's first sample plays. It may be negative.
    double gain = 1;

    /// The clip is silent outside these times. It fades in after `from` and out before `to`, linearly.
    double from = -std::numeric_limits<double>::infinity();
    double to = std::numeric_limits<double>::infinity();
    double fadeIn = 0;
    double fadeOut = 0;

    /// It is also silent outside these, where it does not fade: the joints of a loop.
    double cutIn = -std::numeric_limits<double>::infinity();
    double cutOut = std::numeric_limits<double>::infinity();

    double duck = 0;  ///< Decibels by which it falls while a clip without this is heard.
};

struct LoudnessTarget {
    double lufs = 0;
    double seconds = 0;  ///< The length of the whole, from time 0, which is what is measured.
};

struct SubtitleCue {
    double from = 0;
    double to = 0;
    std::string text;  ///< Literal UTF-8, never markup. Cues may overlap and come in any order.
};

struct SubtitleTrack {
    std::string language;  ///< ISO 639-2, such as "eng"; empty if unknown.
    std::vector<SubtitleCue> cues;
};

/// It lasts until the next one begins.
struct Chapter {
    double from = 0;
    std::string title;
};

/// What a video holds beside its pictures. Times are in seconds on the scene's or film's clock.
struct VideoTracks {
    std::vector<AudioClip> audio;
    std::optional<LoudnessTarget> loudness;
    std::vector<SubtitleTrack> subtitles;
    std::vector<Chapter> chapters;

    /// The length of each sound file that has been probed, whether or not a clip plays it; 0 if it is not known.
    std::map<std::shared_ptr<const OpenFile>, double> soundSeconds;
};

}  // namespace wavereel
