#include "media/text/ass_markup.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include <fmt/format.h>

#include "core/text.hpp"
#include "media/text/unicode.hpp"

namespace wavereel {
namespace {

constexpr size_t longestPaint = 1000;  // Bytes.

/// A stretch of an event's text.
struct MarkupRun {
    enum class Type { Tags, Drawing, Words };
    Type type = Type::Words;
    std::string_view text;  ///< Tags come with their braces.
};

/// The tags of a block, without their backslashes, and without those inside another's brackets.
std::vector<std::string_view> tagsIn(std::string_view block) {
    std::vector<std::string_view> tags;
    int depth = 0;
    size_t start = std::string_view::npos;
    for (size_t index = 0; index < block.size(); ++index) {
        depth = std::max(0, depth + (block[index] == '(') - (block[index] == ')'));
        if ((block[index] != '\\' || depth > 0) && block[index] != '}') continue;
        if (start != std::string_view::npos) tags.push_back(trimmed(block.substr(start, index - start)));
        start = index + 1;
    }
    return tags;
}

/// The number in a tag such as "fs20"; `reset` for the bare name, and nothing for another tag.
std::optional<double> numberInTag(std::string_view tag, std::string_view name, double reset) {
    if (!tag.starts_with(name)) return std::nullopt;
    tag = trimmed(tag.substr(name.size()));
    double value = reset;
    if (!tag.empty() && std::from_chars(tag.data(), tag.data() + tag.size(), value).ec != std::errc()) return {};
    return value;
}

std::vector<MarkupRun> runsOfEvent(std::string_view markup) {
    std::vector<MarkupRun> runs;
    auto between = MarkupRun::Type::Words;
    while (!markup.empty()) {
        size_t open = markup.find('{');
        while (open != std::string_view::npos && open > 0 && markup[open - 1] == '\\')
            open = markup.find('{', open + 1);
        const size_t close = markup.find('}', open);
        if (close == std::string_view::npos) open = markup.size();
        if (open > 0) runs.push_back({between, markup.substr(0, open)});
        if (close == std::string_view::npos) break;

        runs.push_back({MarkupRun::Type::Tags, markup.substr(open, close + 1 - open)});
        for (const std::string_view tag : tagsIn(runs.back().text)) {
            if (const auto scale = numberInTag(tag, "p", 0)) {
                between = *scale > 0 ? MarkupRun::Type::Drawing : MarkupRun::Type::Words;
            }
        }
        markup.remove_prefix(close + 1);
    }
    return runs;
}

/// The characters that a stretch of words shows, and how the event writes each.
struct WrittenWords {
    std::u32string characters;
    std::vector<std::string> written;
};

WrittenWords charactersIn(std::string_view words) {
    constexpr std::u32string_view escapes = U"Nnh{}";
    constexpr std::u32string_view meanings = U"\n \u00A0{}";
    const std::u32string text = toCodePoints(words);
    WrittenWords result;
    for (size_t index = 0; index < text.size(); ++index) {
        result.characters += text[index] == U'\t' ? U' ' : text[index];
        appendUtf8(result.written.emplace_back(), text[index]);
        const size_t escape = index + 1 < text.size() ? escapes.find(text[index + 1]) : std::u32string_view::npos;
        if (text[index] == U'\\' && escape != std::u32string_view::npos) {
            result.characters.back() = meanings[escape];
            appendUtf8(result.written.back(), text[++index]);
        }
    }
    return result;
}

bool isPaintTag(std::string_view tag) {
    constexpr std::array names{"c", "1c", "2c", "bord", "xbord", "ybord", "shad", "xshad", "yshad", "blur", "be"};
    return !tag.starts_with("clip") &&
           std::ranges::any_of(names, [&](const char* name) { return tag.starts_with(name); });
}

/// About how many ems the longest line takes.
double longestLineInEms(std::u32string_view plainText) {
    double longest = 0;
    double line = 0;
    for (const char32_t character : plainText) {
        line = character == U'\n' ? 0 : line + (isWide(character) ? 1 : 0.6);
        longest = std::max(longest, line);
    }
    return longest;
}

}  // namespace

std::string plainTextOfEvent(std::string_view markup) {
    std::string text;
    for (const MarkupRun& run : runsOfEvent(markup)) {
        if (run.type != MarkupRun::Type::Words) continue;
        for (const char32_t character : charactersIn(run.text).characters) appendUtf8(text, character);
    }
    return text;
}

bool isAnimatedEvent(const ASS_Event& event) {
    if (event.Effect && *event.Effect != '\0') return true;
    for (const MarkupRun& run : runsOfEvent(event.Text)) {
        if (run.type != MarkupRun::Type::Tags) continue;
        for (const std::string_view tag : tagsIn(run.text)) {
            for (const std::string_view moving : {"t", "move", "fad", "k", "K"}) {
                if (tag.starts_with(moving)) return true;
            }
        }
    }
    return false;
}

AssAdapter::AssAdapter(const ASS_Track& track, const FontSet& fonts, HanForms forms, EmojiBoxes& emoji)
    : track_(track), fonts_(fonts), forms_(forms), emoji_(emoji) {}

std::string AssAdapter::adapt(const ASS_Event& event) {
    const ASS_Style& style = track_.styles[event.Style];
    const std::u32string plain = toCodePoints(plainTextOfEvent(event.Text));
    const std::vector<bool> lineStarts = lineStartsIn(plain);
    const double ems = longestLineInEms(plain);
    const int room = track_.PlayResX - (event.MarginL != 0 ? event.MarginL : style.MarginL) -
                     (event.MarginR != 0 ? event.MarginR : style.MarginR);
    Pen pen = penOf(style);
    std::string result;
    size_t index = 0;  // In `plain`.
    for (const MarkupRun& run : runsOfEvent(event.Text)) {
        if (run.type == MarkupRun::Type::Tags) applyTags(run.text, style, pen);
        if (run.type != MarkupRun::Type::Words) {
            result += run.text;
            continue;
        }
        const bool tooLong = ems * pen.size * pen.widthPercent / 100 > room;
        const Font* current = nullptr;
        const WrittenWords words = charactersIn(run.text);
        for (const std::u32string_view grapheme : graphemesOf(words.characters)) {
            // libass breaks lines only at spaces, so it gets some that have no width.
            if (tooLong && lineStarts[index] && plain[index - 1] > U' ' &&
                (isEastAsian(plain[index - 1]) || isEastAsian(plain[index]))) {
                result += fmt::format(R"({{\fscx0.01}} {{\fscx{}}})", pen.widthPercent);
            }
            const auto written = std::span(words.written).subspan(grapheme.data() - words.characters.data());
            result += adaptGrapheme(grapheme, written, pen, current);
            index += grapheme.size();
        }
    }
    return result;
}

std::string AssAdapter::adaptGrapheme(std::u32string_view grapheme, std::span<const std::string> written,
                                      const Pen& pen, const Font*& current) {
    std::string result;
    for (std::string& png : fonts_.picturesOf(grapheme, Typeface::Regular, forms_)) {
        result += emoji_.add(std::move(png), static_cast<float>(pen.size) / fontFor(U' ', pen).height());
    }
    // A tag without a value goes back to the style's.
    if (!result.empty()) return result + R"({\1c\2c\bord\shad)" + pen.paint + "}";

    for (size_t index = 0; index < grapheme.size(); ++index) {
        const char32_t character = grapheme[index];
        const bool blank = character == U'\n' || character == U'\u00A0' || isInvisible(character);
        const Font* font = blank && current ? current : &fontFor(blank ? U' ' : character, pen);
        if (font != current) result += fmt::format(R"({{\fn{}}})", font->family());
        current = font;
        result += written[index];
    }
    return result;
}

AssAdapter::Pen AssAdapter::penOf(const ASS_Style& style) {
    return {style.FontName, style.FontSize, 100 * style.ScaleX, style.Bold != 0, style.Italic != 0};
}

void AssAdapter::applyTags(std::string_view tags, const ASS_Style& eventStyle, Pen& pen) const {
    const Pen reset = penOf(eventStyle);
    for (const std::string_view tag : tagsIn(tags)) {
        if (tag.starts_with("fn")) pen.family = tag.size() > 2 ? std::string(trimmed(tag.substr(2))) : reset.family;
        if (const auto size = numberInTag(tag, "fs", reset.size)) pen.size = *size;
        if (const auto width = numberInTag(tag, "fscx", reset.widthPercent)) pen.widthPercent = *width;
        if (const auto weight = numberInTag(tag, "b", reset.bold)) pen.bold = *weight == 1 || *weight >= 600;
        if (const auto italic = numberInTag(tag, "i", reset.italic)) pen.italic = *italic != 0;
        if (isPaintTag(tag)) pen.paint.append("\\").append(tag);
        // Every emoji repeats these, so the oldest go.
        if (pen.paint.size() > longestPaint) pen.paint.erase(0, pen.paint.find('\\', pen.paint.size() - longestPaint));
        if (!tag.starts_with('r')) continue;
        pen = reset;
        for (const ASS_Style& style : std::span(track_.styles, track_.n_styles)) {
            if (tag.substr(1) == style.Name) pen = penOf(style);
        }
    }
}

const Font& AssAdapter::fontFor(char32_t character, const Pen& pen) {
    const std::string wanted = lowercase(pen.family.starts_with('@') ? pen.family.substr(1) : pen.family);
    const Font* found = nullptr;
    bool known = false;
    for (const Font* font : fonts_.own()) {
        if (lowercase(font->family()) != wanted && lowercase(font->uniqueName()) != wanted) continue;
        known = true;
        use(*font);  // libass picks the weight and slant among a family's faces.
        if (!found && font->has(character)) found = font;
    }
    if (found) return *found;

    const Typeface upright = pen.bold ? Typeface::Bold : Typeface::Regular;
    const Typeface slanted = pen.bold ? Typeface::BoldItalic : Typeface::Italic;
    const Font& font = fonts_.require(character, pen.italic ? slanted : upright, forms_);
    if (!known && wanted != "roboto" && wanted != lowercase(font.family())) missing_.insert(pen.family);
    use(font);
    return font;
}

void AssAdapter::use(const Font& font) {
    if (std::ranges::find(used_, &font) == used_.end()) used_.push_back(&font);
}

}  // namespace wavereel
