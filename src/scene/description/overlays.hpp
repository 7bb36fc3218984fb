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
#include "scene/description/code.hpp"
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

/// A place in the scene that an overlay points at, and the picture that it points into.
struct Pointee : MarkPoint {
    std::optional<int> view;
};

struct LabelOverlay {
    static constexpr Anchor defaultAnchor = Anchor::TopLeft;

    std::string text;
    Pointee target;
    Color color{1};
    Color accent = accentColor;

    bool follows() const { return target.isGiven(); }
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

struct CodePointer {
    CodeName token;
    std::optional<LineMark> line;
    Pointee target;
    std::optional<Color> accent;
    Showing showing;
};

struct CodeOverlay {
    static constexpr Anchor defaultAnchor = Anchor::TopRight;

    // Once the scene is read, these three have gone into `steps`, of which there is then at least one.
    std::filesystem::path file;
    int material = -1;
    LineChoice shown;

    std::vector<CodeStep> steps;
    std::string encoding;
    std::optional<std::string> title;
    std::vector<CodeHighlight> highlight;  ///< In order of time.
    std::vector<CodeValue> values;
    std::vector<CodePointer> pointers;
    std::optional<float> width;
    std::optional<int> rows;
    Color accent = accentColor;
    Period period;  ///< The overlay's.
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

    /// The places in the scene that it may point at.
    std::vector<const Pointee*> pointees() const;

    /// Those, and all that a mark or a magnifier follows.
    std::vector<const MarkPoint*> points() const;
};

}  // namespace wavereel
