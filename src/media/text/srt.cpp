#include "media/text/srt.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

constexpr std::string_view srtDigits = "0123456789";
constexpr std::string_view srtArrow = "-->";
constexpr size_t longestCue = 4000;  // Bytes.

std::vector<std::string_view> trimmedLines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const size_t end = std::min(text.find_first_of("\r\n"), text.size());
        std::string_view line = text.substr(0, end);
        if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);  // Left by joining files.
        lines.push_back(trimmed(line));
        text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    }
    return lines;
}

bool isAllDigits(std::string_view text) {
    return !text.empty() && text.find_first_not_of(srtDigits) == std::string_view::npos;
}

/// `[hours:]minutes:seconds[,fraction]`, with a point or a comma.
std::optional<double> parseSrtTime(std::string_view text) {
    const auto numberIn = [](std::string_view digits) -> std::optional<int64_t> {
        int64_t value = 0;
        if (!isAllDigits(digits) || digits.size() > 6) return std::nullopt;
        std::from_chars(digits.data(), digits.data() + digits.size(), value);
        return value;
    };
    const size_t point = std::min(text.find_first_of(",."), text.size());
    const std::string_view fraction = point < text.size() ? text.substr(point + 1) : "0";
    std::string_view clock = text.substr(0, point);
    const auto colons = std::ranges::count(clock, ':');
    if (colons < 1 || colons > 2 || !numberIn(fraction)) return std::nullopt;

    int64_t seconds = 0;
    for (int part = 0; part <= colons; ++part) {
        const size_t end = std::min(clock.find(':'), clock.size());
        const std::optional<int64_t> value = numberIn(clock.substr(0, end));
        if (!value) return std::nullopt;
        seconds = seconds * 60 + *value;
        clock.remove_prefix(std::min(clock.size(), end + 1));
    }
    // One division, so that 0,100 is the very number that frame 3 of 30 shows.
    const double unit = std::pow(10.0, static_cast<double>(fraction.size()));
    return (static_cast<double>(seconds) * unit + static_cast<double>(*numberIn(fraction))) / unit;
}

/// Whether a line is meant to give a cue's times, even if it is mistyped.
bool looksLikeTimes(std::string_view line) {
    const size_t arrow = line.find("->");
    return arrow != std::string_view::npos && line.find(':') < arrow &&
           line.find_first_not_of("0123456789:,. \t-") > arrow;
}

SrtCue parseTimes(std::string_view line, const SourceLocation& where) {
    const size_t arrow = line.find(srtArrow);
    std::optional<double> from;
    std::optional<double> to;
    if (arrow != std::string_view::npos) {
        const std::string_view rest = trimmed(line.substr(arrow + srtArrow.size()));
        from = parseSrtTime(trimmed(line.substr(0, arrow)));
        to = parseSrtTime(rest.substr(0, rest.find_first_of(" \t")));  // Some files go on with coordinates.
    }
    if (!from || !to) throw InputError(where, "expected times such as \"00:00:01,000 --> 00:00:02,500\"");
    if (*to < *from) throw InputError(where, "the cue ends before it starts");
    return {.from = *from, .to = *to, .line = where.line};
}

std::optional<Color> colorInFontTag(std::string_view tag) {
    struct Named {
        std::string_view name;
        uint32_t rgb;
    };
    constexpr std::array<Named, 11> names{{{"white", 0xFFFFFF},
                                           {"black", 0x000000},
                                           {"gray", 0x808080},
                                           {"red", 0xFF0000},
                                           {"lime", 0x00FF00},
                                           {"green", 0x008000},
                                           {"blue", 0x0000FF},
                                           {"yellow", 0xFFFF00},
                                           {"cyan", 0x00FFFF},
                                           {"magenta", 0xFF00FF},
                                           {"orange", 0xFFA500}}};
    const size_t key = tag.find("color");
    if (key == std::string_view::npos) return std::nullopt;
    tag.remove_prefix(std::min(tag.size(), tag.find_first_not_of("=\"' #", key + 5)));
    tag = tag.substr(0, tag.find_first_of("\"' "));

    uint32_t rgb = 0;
    if (const auto* named = std::ranges::find(names, tag, &Named::name); named != names.end()) {
        rgb = named->rgb;
    } else if (tag.size() != 6 || std::from_chars(tag.data(), tag.data() + 6, rgb, 16).ptr != tag.data() + 6) {
        return std::nullopt;
    }
    return Color(rgb >> 16, (rgb >> 8) & 255, rgb & 255, 255) / 255.0f;
}

/// Turns a cue's text into spans.
class SrtMarkup {
public:
    SrtMarkup(SrtCue& cue, const Color& color) : cue_(cue), colors_{color} {}

    void read(std::string_view text) {
        bool restyled = true;
        while (!text.empty()) {
            const size_t length = applyTagAt(text);
            if (length == 0 && restyled) cue_.spans.push_back({"", colors_.back(), typeface(), underline_});
            if (length == 0) cue_.spans.back().text += text.front();
            restyled = length > 0;
            text.remove_prefix(std::max<size_t>(length, 1));
        }
    }

private:
    Typeface typeface() const {
        if (bold_) return italic_ ? Typeface::BoldItalic : Typeface::Bold;
        return italic_ ? Typeface::Italic : Typeface::Medium;
    }

    /// The length of the tag that the text starts with; 0 if there is none.
    size_t applyTagAt(std::string_view text) {
        if (!text.starts_with('<') && !text.starts_with("{\\")) return 0;
        const size_t end = text.find(text.front() == '<' ? '>' : '}');
        if (end == std::string_view::npos) return 0;
        const std::string tag = lowercase(text.substr(1, end - 1));
        if (text.front() == '<') return applyHtmlTag(tag) ? end + 1 : 0;
        for (int digit = 1; digit <= 9; ++digit) {
            if (tag.find("\\an" + std::to_string(digit)) != std::string::npos) cue_.keypad = digit;
        }
        return end + 1;
    }

    bool applyHtmlTag(std::string_view tag) {
        const bool opens = !tag.starts_with('/');
        const std::string_view name = tag.substr(opens ? 0 : 1);
        if (name == "i" || name == "b" || name == "u") {
            (name == "i" ? italic_ : name == "b" ? bold_ : underline_) = opens;
            return true;
        }
        if (name != "font" && !name.starts_with("font ")) return false;
        if (opens) colors_.push_back(colorInFontTag(name).value_or(colors_.back()));
        if (!opens && colors_.size() > 1) colors_.pop_back();
        return true;
    }

    SrtCue& cue_;
    std::vector<Color> colors_;
    bool bold_ = false;
    bool italic_ = false;
    bool underline_ = false;
};

}  // namespace

std::vector<SrtCue> parseSrt(std::string_view text, const std::string& file, const Color& color) {
    const std::vector<std::string_view> lines = trimmedLines(text);
    // Cues are found by their times, since people leave out the numbers and the blank lines between them.
    const auto isNumberOfCue = [&](size_t index) {
        return isAllDigits(lines[index]) && index + 1 < lines.size() && looksLikeTimes(lines[index + 1]);
    };

    std::vector<SrtCue> cues;
    for (size_t index = 0; index < lines.size();) {
        if (lines[index].empty() || isNumberOfCue(index)) {
            ++index;
            continue;
        }
        const SourceLocation where{file, static_cast<int>(index) + 1};
        SrtCue cue = parseTimes(lines[index], where);
        std::string body;
        for (++index; index < lines.size() && !looksLikeTimes(lines[index]); ++index) {
            if (!body.empty() && isNumberOfCue(index)) break;
            if (lines[index].empty() || (isNumberOfCue(index) && lines[index - 1].empty())) continue;
            body.append(body.empty() ? "" : "\n").append(lines[index]);
        }
        if (body.size() > longestCue) throw InputError(where, "the cue's text passes the limit of 4000 bytes");
        SrtMarkup(cue, color).read(body);
        if (!cue.spans.empty() && cue.to > cue.from) cues.push_back(std::move(cue));
    }
    return cues;
}

}  // namespace wavereel
