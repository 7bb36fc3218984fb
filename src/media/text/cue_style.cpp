#include "media/text/cue_style.hpp"

#include <algorithm>
#include <charconv>

extern "C" {
#include <libavutil/parseutils.h>
}

#include "core/text.hpp"

namespace wavereel {
namespace {

std::string_view takeUntil(std::string_view& text, char end) {
    return trimmed(takeField(text, end));
}

std::optional<Color> rgbColor(std::string_view arguments) {
    Color color(1);
    int channel = 0;
    for (; channel < 4; ++channel) {
        arguments.remove_prefix(std::min(arguments.size(), arguments.find_first_not_of("(, /%")));
        float value = 0;
        const auto [end, error] = std::from_chars(arguments.data(), arguments.data() + arguments.size(), value);
        if (error != std::errc() || !(value >= 0)) break;
        arguments.remove_prefix(end - arguments.data());
        color[channel] = std::min(1.0f, value / (arguments.starts_with('%') ? 100.0f : channel < 3 ? 255.0f : 1.0f));
    }
    return channel >= 3 ? std::optional(color) : std::nullopt;
}

CueStyle styleOfDeclarations(std::string_view declarations) {
    CueStyle style;
    while (!declarations.empty()) {
        std::string_view rest = takeUntil(declarations, ';');
        const std::string_view name = takeUntil(rest, ':');
        const std::string_view value = takeUntil(rest, '!');
        if (name == "color") style.add({.color = parseCssColor(value)});
        if (name == "background" || name == "background-color") style.add({.background = parseCssColor(value)});
        if (name == "font-weight") style.bold = value.starts_with("bold") || (value >= "600" && value <= "999");
        if (name == "font-style") style.italic = value != "normal";
        if (name == "text-decoration") style.underline = value.find("underline") != std::string_view::npos;
    }
    return style;
}

/// As `styleOf` takes it, from the inside of `::cue()`.
std::string simpleSelector(std::string_view selector) {
    if (selector.find("[voice") != std::string_view::npos) {
        takeUntil(selector, '=');
        const std::string_view voice = takeUntil(selector, ']');
        const bool quoted = voice.size() >= 2 && (voice.front() == '"' || voice.front() == '\'');
        return "v " + std::string(quoted ? voice.substr(1, voice.size() - 2) : voice);
    }
    return std::string(selector.starts_with("c.") ? selector.substr(1) : selector);
}

}  // namespace

void CueStyle::add(const CueStyle& later) {
    if (later.color) color = later.color;
    if (later.background) background = later.background;
    if (later.bold) bold = later.bold;
    if (later.italic) italic = later.italic;
    if (later.underline) underline = later.underline;
}

std::optional<Color> parseCssColor(std::string_view text) {
    if (text.starts_with('#')) return colorFromHex(text.substr(1));
    if (text.starts_with("rgb(") || text.starts_with("rgba(")) return rgbColor(text.substr(text.find('(')));
    if (text == "transparent") return Color(0);
    static const std::map<std::string, Color, std::less<>> named = [] {
        std::map<std::string, Color, std::less<>> colors;
        const uint8_t* rgb = nullptr;
        for (int index = 0; const char* name = av_get_known_color_name(index, &rgb); ++index)
            colors[lowercase(name)] = Color(rgb[0], rgb[1], rgb[2], 255) / 255.0f;
        return colors;
    }();
    const auto found = named.find(text);
    return found == named.end() ? std::nullopt : std::optional(found->second);
}

void CueStyleSheet::read(std::string_view css) {
    std::string plain;
    while (!css.empty()) {
        const size_t comment = std::min(css.find("/*"), css.size());
        plain += lowercase(css.substr(0, comment));
        css.remove_prefix(std::min(css.find("*/", comment + 2), css.size() - std::min<size_t>(css.size(), 2)));
        css.remove_prefix(std::min<size_t>(css.size(), 2));
    }
    for (std::string_view rest = plain; !rest.empty();) {
        std::string_view rule = takeUntil(rest, '}');
        std::string_view selectors = takeUntil(rule, '{');
        const CueStyle style = styleOfDeclarations(rule);
        while (!selectors.empty()) {
            std::string_view selector = takeUntil(selectors, ',');
            if (takeUntil(selector, '(').ends_with("::cue"))
                rules_[simpleSelector(takeUntil(selector, ')'))].add(style);
        }
    }
}

CueStyle CueStyleSheet::styleOf(const std::string& selector) const {
    CueStyle style;
    if (selector == "b") style.bold = true;
    if (selector == "i") style.italic = true;
    if (selector == "u") style.underline = true;
    for (const std::string name : {"white", "lime", "cyan", "red", "yellow", "magenta", "blue", "black"}) {
        if (selector == "." + name) style.color = parseCssColor(name);
        if (selector == ".bg_" + name) style.background = parseCssColor(name);
    }
    // YouTube spells a colour in the name of a class.
    if (selector.starts_with(".color")) style.color = colorFromHex(std::string_view(selector).substr(6));
    if (const auto rule = rules_.find(selector); rule != rules_.end()) style.add(rule->second);
    return style;
}

}  // namespace wavereel
