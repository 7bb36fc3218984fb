#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "assets/image/texture.hpp"
#include "core/color.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "scene/animation/animated.hpp"
#include "scene/description/marks.hpp"
#include "scene/description/playback.hpp"
#include "scene/description/plot.hpp"
#include "scene/description/showing.hpp"

// What is drawn over the picture. docs/video.md says what each member means.

namespace wavereel {

struct TitleOverlay {
    static constexpr Anchor defaultAnchor = Anchor::Center;

    std::string text;
    std::string subtitle;
    Color color{1};
    Color accent = accentColor;
    float dim = 0;
};

struct LabelOverlay {
    static constexpr Anchor defaultAnchor = Anchor::TopLeft;

    std::string text;
    std::string object;
    std::optional<AnimatedVec3> point;
    int copy = 0;
    std::optional<int> view;
    Color color{1};
    Color accent = accentColor;

    bool follows() const { return !object.empty() || point.has_value(); }
};

/// A read-out, or with `range` a slider.
struct ValueOverlay {
    static constexpr Anchor defaultAnchor = Anchor::TopLeft;

    std::string text;
    AnimatedNumber value;
    int decimals = 2;
    std::string unit;
    std::optional<glm::vec2> range;
    Color accent = accentColor;
};

/// A line of a file: by its number from 1, or else by some text that it holds.
struct LineMark {
    int number = 0;
    std::string text;
    SourceLocation where;
};

struct CodeHighlight {
    double at = 0;
    std::vector<LineMark> lines;  ///< None, one, or the first and the last.
};

struct CodeOverlay {
    static constexpr Anchor defaultAnchor = Anchor::TopRight;

    std::filesystem::path file;
    std::string encoding;
    std::optional<std::string> title;
    std::vector<LineMark> lines;           ///< As in `CodeHighlight`.
    std::vector<CodeHighlight> highlight;  ///< In order of time.
    float width = 0.46f;
    int rows = 16;
    Color accent = accentColor;
};

struct ImageOverlay {
    static constexpr Anchor defaultAnchor = Anchor::TopRight;

    std::shared_ptr<const Texture> file;
    float width = 0.2f;
    float radius = 0;
};

struct VideoOverlay {
    static constexpr Anchor defaultAnchor = Anchor::TopRight;

    Playback playback;
    float width = 0.3f;
    float radius = 0;
};

/// Where an overlay sits, and how large.
struct OverlayPlace {
    std::optional<Anchor> anchor;
    std::optional<AnimatedVec2> offset;
    float scale = 1;
};

struct Overlay {
    std::variant<TitleOverlay, LabelOverlay, ValueOverlay, CodeOverlay, ImageOverlay, VideoOverlay, MarkOverlay,
                 MagnifierOverlay, FormulaOverlay, PlotOverlay>
        content;
    Showing showing;
    OverlayPlace place;
    SourceLocation where;
    Hash source;  ///< Of its JSON and the markers that it names, but for `from`, `to` and `gain`.
};

/// All that a mark or a magnifier follows; none for another overlay.
std::vector<const MarkPoint*> pointsOfMark(const Overlay& overlay);

}  // namespace wavereel
