#pragma once

#include <limits>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "core/color.hpp"
#include "core/hash.hpp"
#include "media/text/emoji.hpp"
#include "media/text/font_set.hpp"

namespace wavereel {

/// Literal UTF-8 in one style. A line feed starts a new line.
struct TextSpan {
    std::string text;
    Color color{1};
    Typeface typeface = Typeface::Medium;
    bool underline = false;
};

std::string textOf(const std::vector<TextSpan>& spans);

enum class TextAlign { Left, Center, Right };

/// Lengths are in pixels.
struct TextBlock {
    std::vector<TextSpan> spans;
    float size = 16;                                          ///< Of an em.
    float maxWidth = std::numeric_limits<float>::infinity();  ///< Longer lines wrap, into lines of like length.
    TextAlign align = TextAlign::Center;
    float lineHeight = 1.3f;  ///< In ems.
    bool shadow = false;      ///< A soft dark halo, for text that has no plate behind it.
    std::string language;     ///< ISO 639-2, or empty.
};

/// A block broken into lines, with a font for every character: all that `Typesetter` needs to draw it.
struct TextLayout {
    glm::ivec2 size{0};  ///< Of the box around its lines.
    int margin = 0;      ///< By how much its image passes the box on each side, for overhangs and the halo.
    std::vector<std::string> events;  ///< ASS markup, one a line.
    std::vector<const Font*> fonts;   ///< They live as long as the set that they came from.
    EmojiBoxes emoji;
    Hash hash;  ///< Of all that its picture depends on.
};

/// Throws as `FontSet::require` does, and InputError for text that is not UTF-8.
TextLayout layOutText(const TextBlock& block, const FontSet& fonts);

}  // namespace wavereel
