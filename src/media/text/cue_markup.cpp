#include "media/text/cue_markup.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>
#include <utility>

#include "core/text.hpp"
#include "media/text/unicode.hpp"

namespace wavereel {
namespace {

/// What stands between "&" and ";": a number, or one of HTML's names for markup, punctuation and Latin-1.
std::optional<char32_t> characterOfReference(std::string_view name) {
    if (name.starts_with('#')) {
        const bool hex = name.starts_with("#x") || name.starts_with("#X");
        const char* end = name.data() + name.size();
        uint32_t code = 0;
        if (std::from_chars(name.data() + (hex ? 2 : 1), end, code, hex ? 16 : 10).ptr != end) return std::nullopt;
        return code == 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) ? U'\uFFFD' : code;
    }
    // Those with a character below, and then U+00A0 to U+00FF.
    constexpr std::u32string_view others = U"&<>\"'\u200E\u200F\u200C\u200D–—‘’“”…•€™←→";
    constexpr std::string_view names =
        " amp lt gt quot apos lrm rlm zwnj zwj ndash mdash lsquo rsquo ldquo rdquo hellip bull euro trade larr rarr"
        " nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr"
        " deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest"
        " Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml"
        " ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig"
        " agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml"
        " eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml ";
    const size_t at = names.find(" " + std::string(name) + " ");
    if (at == names.npos || name.find(' ') != name.npos) return std::nullopt;
    const size_t index = std::ranges::count(names.substr(0, at), ' ');
    return index < others.size() ? others[index] : static_cast<char32_t>(0xA0 + index - others.size());
}

std::optional<Color> colorInFontTag(std::string_view tag) {
    const size_t key = tag.find("color");
    if (key == std::string_view::npos) return std::nullopt;
    tag.remove_prefix(std::min(tag.size(), tag.find_first_not_of("=\"' #", key + 5)));
    tag = tag.substr(0, tag.find_first_of("\"' "));
    const std::optional<Color> named = parseCssColor(tag);
    return named || tag.size() != 6 ? named : parseCssColor("#" + std::string(tag));
}

class CueMarkup {
public:
    CueMarkup(Cue& cue, CueFormat format, const CueStyleSheet& sheet, const CueStyle& style)
        : cue_(cue), webVtt_(format == CueFormat::WebVtt), sheet_(sheet), outermost_(style) {}

    void read(std::string_view text) {
        while (!text.empty()) {
            const size_t length = applyMarkupAt(text);
            if (length == 0) write(text.substr(0, 1));
            text.remove_prefix(std::max<size_t>(length, 1));
        }
    }

private:
    struct OpenTag {
        std::string name;
        CueStyle style;
    };

    /// The style is split only where it changes, since letters are not kerned or joined from one span to the next.
    void write(std::string_view text) {
        if (std::exchange(restyled_, false)) {
            CueStyle style = outermost_;
            for (const OpenTag& tag : open_) style.add(tag.style);
            const Typeface upright = style.bold == true ? Typeface::Bold : Typeface::Medium;
            const Typeface slanted = style.bold == true ? Typeface::BoldItalic : Typeface::Italic;
            const TextSpan span{"", style.color.value_or(Color(1)), style.italic == true ? slanted : upright,
                                style.underline == true};
            const auto look = [](const TextSpan& each) { return std::tie(each.color, each.typeface, each.underline); };
            if (cue_.spans.empty()) cue_.background = style.background;
            if (cue_.spans.empty() || look(cue_.spans.back()) != look(span)) cue_.spans.push_back(span);
        }
        cue_.spans.back().text += text;
    }

    /// The length of the markup that the text starts with; 0 if there is none.
    size_t applyMarkupAt(std::string_view text) {
        const bool own = webVtt_ ? text.starts_with('&') : text.starts_with("{\\");
        if (!own && !text.starts_with('<')) return 0;
        const size_t end = text.find(!own ? '>' : webVtt_ ? ';' : '}');
        if (end == std::string_view::npos) return 0;
        const std::string_view inside = text.substr(1, end - 1);
        const bool known = !own ? applyTag(lowercase(inside)) : webVtt_ ? writeReference(inside) : applyAssTags(inside);
        return known ? end + 1 : 0;
    }

    bool writeReference(std::string_view name) {
        const std::optional<char32_t> character = characterOfReference(name);
        if (!character) return false;
        std::string bytes;
        appendUtf8(bytes, *character);
        write(bytes);
        return true;
    }

    /// Only the place counts, which is a digit's on a numeric keypad.
    bool applyAssTags(std::string_view tags) {
        for (int place = 0; place < 9; ++place) {
            if (lowercase(tags).find("\\an" + std::to_string(place + 1)) == std::string::npos) continue;
            cue_.column = place % 3;
            cue_.row = 2 - place / 3;
        }
        return true;
    }

    bool applyTag(std::string_view tag) {
        const bool timestamp = tag.find(':') != tag.npos && tag.find_first_not_of("0123456789:.") == tag.npos;
        if (webVtt_ && timestamp) return true;

        const bool opens = !tag.starts_with('/');
        tag.remove_prefix(opens ? 0 : 1);
        const std::string_view head = tag.substr(0, tag.find_first_of(" \t"));  // The name and its classes.
        const std::string name(webVtt_ ? head.substr(0, head.find('.')) : head);
        const bool bare = isAmong(name, "b i u") || (webVtt_ && isAmong(name, "c ruby rt"));
        const bool annotated = name == "font" || (webVtt_ && isAmong(name, "v lang"));
        if (!annotated && !(bare && head == tag)) return false;
        if (!opens) {
            if (name == "ruby") close("rt");
            close(name);
            return true;
        }

        CueStyle style = sheet_.styleOf(name);
        if (name == "font") style.add({.color = colorInFontTag(tag)});
        if (name == "v") style.add(sheet_.styleOf("v " + std::string(trimmed(tag.substr(head.size())))));
        for (size_t dot = name.size(); dot < head.size(); dot = head.find('.', dot + 1))
            style.add(sheet_.styleOf(std::string(head.substr(dot, head.find('.', dot + 1) - dot))));
        if (name == "rt") write("(");
        open_.push_back({name, style});
        restyled_ = true;
        return true;
    }

    /// People close tags in any order.
    void close(const std::string& name) {
        const auto latest = std::ranges::find(open_.rbegin(), open_.rend(), name, &OpenTag::name);
        if (latest == open_.rend()) return;
        open_.erase(std::next(latest).base());
        restyled_ = true;
        if (name == "rt") write(")");
    }

    Cue& cue_;
    bool webVtt_;
    const CueStyleSheet& sheet_;
    CueStyle outermost_;
    std::vector<OpenTag> open_;
    bool restyled_ = true;
};

}  // namespace

void readCueMarkup(Cue& cue, std::string_view text, CueFormat format, const CueStyleSheet& sheet,
                   const CueStyle& style) {
    CueMarkup(cue, format, sheet, style).read(text);
}

}  // namespace wavereel
