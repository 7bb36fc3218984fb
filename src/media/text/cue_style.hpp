#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/color.hpp"

namespace wavereel {

/// What a tag or a style rule changes.
struct CueStyle {
    std::optional<Color> color;
    std::optional<Color> background;
    std::optional<bool> bold;
    std::optional<bool> italic;
    std::optional<bool> underline;

    /// Takes what `later` sets.
    void add(const CueStyle& later);
};

/// A name, "#rgb", "#rrggbb", either with alpha, or "rgb()" or "rgba()", in lower case.
std::optional<Color> parseCssColor(std::string_view text);

/// The part of CSS that a caption can show: colours, weight, slant and underlines, for one simple selector at a time.
class CueStyleSheet {
public:
    /// Adds the `::cue` rules of a WebVTT style block, and passes over the rest.
    void read(std::string_view css);

    /// With WebVTT's built-in rules. `selector` is "" for every cue, a tag's name, ".class", "#identifier" or "v
    /// voice", in lower case.
    CueStyle styleOf(const std::string& selector) const;

private:
    std::map<std::string, CueStyle> rules_;
};

}  // namespace wavereel
