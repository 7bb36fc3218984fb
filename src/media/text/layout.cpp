#include "media/text/layout.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <span>

#include <fmt/format.h>

#include "media/text/unicode.hpp"

namespace wavereel {
namespace {

constexpr char32_t objectCharacter = 0xFFFC;  // What Unicode puts in the place of a picture.

/// A character with its style, font and advance in pixels.
struct Letter {
    char32_t character = 0;
    const TextSpan* span = nullptr;
    const Font* font = nullptr;
    bool startsGrapheme = true;
    bool mayStartLine = false;
    std::string picture;  ///< An emoji's PNG file. Its font is then a space's.
    float advance = 0;
};

using Letters = std::span<const Letter>;

bool shareRun(const Letter& first, const Letter& second) {
    return first.span == second.span && first.font == second.font && first.picture.empty() && second.picture.empty();
}

std::u32string charactersOf(Letters letters) {
    std::u32string text;
    for (const Letter& letter : letters) text += letter.character;
    return text;
}

/// What a block has between two line breaks.
struct Paragraph {
    std::u32string text;
    std::vector<const TextSpan*> spans;  ///< Of each character.
};

std::vector<Paragraph> paragraphsOf(const TextBlock& block) {
    std::vector<Paragraph> paragraphs(1);
    for (const TextSpan& span : block.spans) {
        for (const char32_t character : toCodePoints(span.text)) {
            if (character == U'\n' || character == 0x2028 || character == 0x2029) {
                paragraphs.emplace_back();
            } else if (character != U'\r') {
                paragraphs.back().text += character == U'\t' ? U' ' : character;
                paragraphs.back().spans.push_back(&span);
            }
        }
    }
    return paragraphs;
}

std::vector<Letter> lettersOf(const Paragraph& paragraph, const FontSet& fonts, HanForms forms) {
    const std::vector<bool> lineStarts = lineStartsIn(paragraph.text);
    std::vector<Letter> letters;
    for (const std::u32string_view grapheme : graphemesOf(paragraph.text)) {
        const size_t first = grapheme.data() - paragraph.text.data();
        const Typeface typeface = paragraph.spans[first]->typeface;
        const std::vector<std::string> pictures = fonts.picturesOf(grapheme, typeface, forms);
        for (const std::string& picture : pictures) {
            const bool leads = &picture == pictures.data();
            letters.push_back({objectCharacter, paragraph.spans[first], &fonts.require(U' ', typeface, forms), leads,
                               leads && lineStarts[first], picture});
        }
        for (size_t index = first; pictures.empty() && index < first + grapheme.size(); ++index) {
            const char32_t character = paragraph.text[index];
            const TextSpan* span = paragraph.spans[index];
            const bool attached = index > first || isInvisible(character);
            const Font* font = attached && !letters.empty() ? letters.back().font : nullptr;
            if (!font || !(isInvisible(character) || font->has(character))) {
                font = &fonts.require(isInvisible(character) ? U' ' : character, span->typeface, forms);
            }
            letters.push_back({character, span, font, !attached, lineStarts[index]});
        }
    }
    return letters;
}

void measureLetters(std::span<Letter> letters, float size) {
    for (size_t first = 0, end = 0; first < letters.size(); first = end) {
        end = first + 1;
        while (end < letters.size() && shareRun(letters[first], letters[end])) ++end;
        std::vector<float> advances(end - first, std::round(emojiWidth * size) / size);
        if (letters[first].picture.empty())
            letters[first].font->measure(charactersOf(letters.subspan(first, end - first)), advances);
        for (size_t index = first; index < end; ++index) letters[index].advance = size * advances[index - first];
    }
}

Letters withoutTrailingSpaces(Letters line) {
    while (!line.empty() && line.back().character == U' ') line = line.first(line.size() - 1);
    return line;
}

float widthOfLetters(Letters line) {
    float width = 0;
    for (const Letter& letter : line) width += letter.advance;
    return width;
}

struct Wrapping {
    std::vector<Letters> lines;
    int brokenWords = 0;
};

/// Fills each line as far as it goes. A word wider than a line is broken where the line ends.
Wrapping wrapGreedily(Letters letters, float maxWidth) {
    Wrapping wrapping;
    do {
        size_t end = 0;
        size_t lastBreak = 0;
        for (float width = 0; end < letters.size(); ++end) {
            const Letter& letter = letters[end];
            if (letter.mayStartLine) lastBreak = end;
            width += letter.advance;
            if (end > 0 && width > maxWidth && letter.character != U' ' && letter.startsGrapheme) break;
        }
        if (end < letters.size() && lastBreak == 0) ++wrapping.brokenWords;
        if (end < letters.size() && lastBreak > 0) end = lastBreak;
        wrapping.lines.push_back(withoutTrailingSpaces(letters.first(end)));
        letters = letters.subspan(end);
    } while (!letters.empty());
    return wrapping;
}

/// The narrowest wrapping that takes no more lines than it must, so that no last word is left alone.
std::vector<Letters> wrapEvenly(Letters letters, float maxWidth) {
    Wrapping best = wrapGreedily(letters, maxWidth);
    float tooNarrow = 0;
    while (best.lines.size() > 1 && maxWidth - tooNarrow > 1) {
        const float middle = (tooNarrow + maxWidth) / 2;
        Wrapping tried = wrapGreedily(letters, middle);
        if (tried.lines.size() > best.lines.size() || tried.brokenWords > best.brokenWords) {
            tooNarrow = middle;
        } else {
            maxWidth = middle;
            best = std::move(tried);
        }
    }
    return best.lines;
}

std::string styleTags(const Letter& letter, const TextBlock& block) {
    const TextSpan& span = *letter.span;
    const auto byte = [](float value) { return std::lround(255 * std::clamp(value, 0.0f, 1.0f)); };
    const bool bold = span.typeface == Typeface::Bold || span.typeface == Typeface::BoldItalic;
    const bool italic = span.typeface == Typeface::Italic || span.typeface == Typeface::BoldItalic;
    const std::string halo = fmt::format(R"(\bord{:.2f}\blur{:.2f}\3a&H70&)", 0.04f * block.size, 0.12f * block.size);
    return fmt::format(R"({{\fn{}\fs{:.3f}\b{:d}\i{:d}\u{:d}\1c&H{:02X}{:02X}{:02X}&\1a&H{:02X}&{}}})",
                       letter.font->uniqueName(), block.size * letter.font->height(), bold, italic, span.underline,
                       byte(span.color.b), byte(span.color.g), byte(span.color.r), byte(1 - span.color.a),
                       block.shadow ? halo : "");
}

struct WrappedLine {
    Letters letters;
    bool rightToLeft = false;  ///< Its paragraph's direction.
};

/// Markup that draws the letters themselves, whatever they are.
std::string literalMarkup(Letters line, bool rightToLeft, const TextBlock& block, EmojiBoxes& emoji) {
    std::string markup = styleTags(line.front(), block);
    // libass takes each line for a paragraph, and would let its first word turn it around.
    if (startsRightToLeft(charactersOf(line)) != rightToLeft)
        appendUtf8(markup, rightToLeft ? rightToLeftMark : leftToRightMark);
    bool indenting = true;
    for (size_t index = 0; index < line.size(); ++index) {
        if (index > 0 && !shareRun(line[index - 1], line[index])) markup += styleTags(line[index], block);
        const char32_t character = line[index].character;
        indenting = indenting && character == U' ';
        if (!line[index].picture.empty()) {
            markup += emoji.add(line[index].picture, block.size);
            continue;
        }
        if (character == U'{' || character == U'}') markup += '\\';
        // libass drops plain spaces at the start of a line. It has no escape for a backslash, but an invisible
        // joiner parts one from the letter after it.
        appendUtf8(markup, indenting ? U'\u00A0' : character);
        if (character == U'\\') appendUtf8(markup, U'\u2060');
    }
    return markup;
}

std::string placingTags(Letters line, const TextBlock& block, glm::vec2 baseline) {
    float ascent = 0;
    for (const Letter& letter : line) {
        ascent = std::max(ascent,
                          letter.picture.empty() ? letter.font->ascent() * block.size : EmojiBoxes::ascent(block.size));
    }
    return fmt::format(R"({{\an{}\pos({:.3f},{:.3f})}})", 7 + static_cast<int>(block.align), baseline.x,
                       baseline.y - ascent);
}

}  // namespace

std::string textOf(const std::vector<TextSpan>& spans) {
    std::string text;
    for (const TextSpan& span : spans) text += span.text;
    return text;
}

TextLayout layOutText(const TextBlock& block, const FontSet& fonts) {
    const HanForms forms = hanFormsFor(block.language, toCodePoints(textOf(block.spans)));

    std::deque<std::vector<Letter>> paragraphs;
    std::vector<WrappedLine> lines;
    for (const Paragraph& paragraph : paragraphsOf(block)) {
        std::vector<Letter>& letters = paragraphs.emplace_back(lettersOf(paragraph, fonts, forms));
        measureLetters(letters, block.size);
        const bool rightToLeft = startsRightToLeft(paragraph.text) && letters.front().span->typeface != Typeface::Code;
        for (const Letters line : wrapEvenly(letters, block.maxWidth)) lines.push_back({line, rightToLeft});
    }

    TextLayout layout;
    const int pitch = std::max(1, static_cast<int>(std::lround(block.size * block.lineHeight)));
    for (const WrappedLine& line : lines) {
        layout.size.x = std::max(layout.size.x, static_cast<int>(std::ceil(widthOfLetters(line.letters))));
        layout.size.y += pitch;
    }
    layout.margin = 1 + static_cast<int>(block.size * (block.shadow ? 0.5f : 0.3f));

    // Capitals are about 0.7 em tall, and look centred in their line with the baseline here. It lies on a whole pixel,
    // which keeps the feet of letters sharp.
    glm::vec2 baseline(layout.margin + layout.size.x * static_cast<int>(block.align) / 2.0f,
                       layout.margin + std::round(pitch / 2.0f + 0.34f * block.size));
    for (const auto& [line, rightToLeft] : lines) {
        if (!line.empty())
            layout.events.push_back(placingTags(line, block, baseline) +
                                    literalMarkup(line, rightToLeft, block, layout.emoji));
        baseline.y += static_cast<float>(pitch);
        for (const Letter& letter : line) {
            if (std::ranges::find(layout.fonts, letter.font) == layout.fonts.end()) layout.fonts.push_back(letter.font);
        }
    }

    layout.hash =
        hashOf(fmt::format("{}x{}+{}", layout.size.x, layout.size.y, layout.margin)).then(layout.emoji.hash());
    for (const std::string& event : layout.events) layout.hash = layout.hash.then(event);
    for (const Font* font : layout.fonts) layout.hash = layout.hash.then(font->data().hash);
    return layout;
}

}  // namespace wavereel
