#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "scene/description/overlays.hpp"
#include "scene/document/override.hpp"
#include "scene/state/view.hpp"

// What turns a scene into a video, as its file gives it. The files named here are opened by src/film.
// docs/video.md says what each member means.

namespace wavereel {

enum class CaptionMode { Burned, Track, Both };

/// One line of `text`, or all those of a `file`.
struct Caption {
    std::string text;
    std::filesystem::path file;
    std::string encoding;
    double at = 0;
    Period period;
    Anchor anchor = Anchor::Bottom;
    CaptionMode mode = CaptionMode::Burned;
    std::string language;
    float scale = 1;
    Color color{1};
    Color background{0, 0, 0, 0.7f};
    SourceLocation where;
};

struct Sound {
    std::filesystem::path file;
    double at = 0;
    double gain = 1;
    Period period;
    double fadeIn = 0;
    double fadeOut = 0;
    double duck = 0;  ///< Decibels.
    SourceLocation where;
};

struct FontFile {
    std::filesystem::path file;  ///< Empty for none.
    SourceLocation where;
};

struct FontFiles {
    FontFile text;
    FontFile title;
    FontFile code;
    FontFile math;
    std::vector<FontFile> extra;
};

/// One more look at the scene. With none of `wipe`, `inset` and `rect`, it is a part of a split screen.
struct SceneView {
    std::string label;
    std::optional<View> mode;
    bool frusta = false;
    std::vector<Override> overrides;  ///< Its `set`, then its `camera`.

    std::optional<AnimatedNumber> wipe;
    float angle = 0;
    std::optional<Anchor> inset;
    float size = 0.32f;
    std::optional<glm::vec4> rect;

    Showing showing;
    SourceLocation where;

    bool isSplit() const { return !wipe && !inset && !rect; }
};

struct Shot {
    std::filesystem::path scene;
    double from = 0;
    std::optional<double> to;
    std::optional<double> until;      ///< In place of `to`, on the film's clock.
    std::vector<Override> overrides;  ///< Its `set`, then the keys that replace the scene's.
    double fade = 0;
    double fadeOut = 0;
    std::string chapter;
    SourceLocation where;
};

struct Presentation {
    std::vector<Caption> captions;
    std::vector<Sound> audio;
    std::optional<double> loudness;  ///< LUFS.
    std::vector<Overlay> overlays;
    std::vector<SceneView> views;
    FontFiles fonts;
    std::vector<Playback> videoTextures;  ///< For their sound.

    std::vector<Shot> shots;              ///< A file that has any is a film.
    std::vector<Override> shotOverrides;  ///< What a film's `output`, `fonts` and `set` say for every shot.
    std::vector<std::string> unmetPaths;  ///< Of the overrides that were passed over, for want of their entry.
    bool hasDuration = false;             ///< The file gives `output.duration`.

    /// Of the keys that make the picture under the overlays, after includes and overrides. The duration counts only if
    /// one of them names it.
    Hash document;
    Hash params;  ///< Of `params`, which expressions may use.
};

}  // namespace wavereel
