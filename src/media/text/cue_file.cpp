#include "media/text/cue_file.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"
#include "media/text/cue_markup.hpp"
#include "media/text/unicode.hpp"

namespace wavereel {
namespace {

constexpr std::string_view decimalDigits = "0123456789";
constexpr std::string_view cueArrow = "-->";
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
    return !text.empty() && text.find_first_not_of(decimalDigits) == std::string_view::npos;
}

/// `[hours:]minutes:seconds[,fraction]`, with a point or a comma.
std::optional<double> parseCueTime(std::string_view text) {
    const auto numberIn = [](std::string_view digits) -> std::optional<int64_t> {
        return isAllDigits(digits) && digits.size() <= 6 ? numberFrom<int64_t>(digits) : std::nullopt;
    };
    const size_t point = std::min(text.find_first_of(",."), text.size());
    const std::string_view fraction = point < text.size() ? text.substr(point + 1) : "0";
    std::string_view clock = text.substr(0, point);
    const auto colons = std::ranges::count(clock, ':');
    if (colons < 1 || colons > 2 || !numberIn(fraction)) return std::nullopt;

    int64_t seconds = 0;
    for (int part = 0; part <= colons; ++part) {
        const std::optional<int64_t> value = numberIn(takeField(clock, ':'));
        if (!value) return std::nullopt;
        seconds = seconds * 60 + *value;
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

Cue parseTimes(std::string_view line, CueFormat format, const SourceLocation& where) {
    const size_t arrow = line.find(cueArrow);
    std::optional<double> from;
    std::optional<double> to;
    if (arrow != std::string_view::npos) {
        const std::string_view rest = trimmed(line.substr(arrow + cueArrow.size()));
        from = parseCueTime(trimmed(line.substr(0, arrow)));
        to = parseCueTime(rest.substr(0, rest.find_first_of(" \t")));  // Settings or coordinates may follow.
    }
    if (!from || !to) {
        throw InputError(where, format == CueFormat::Srt
                                    ? R"(expected times such as "00:00:01,000 --> 00:00:02,500")"
                                    : R"(expected times such as "00:01.000 --> 00:02.500"; a blank line ends a cue)");
    }
    if (*to < *from) throw InputError(where, "the cue ends before it starts");
    return {.from = *from, .to = *to, .line = where.line};
}

void checkLength(const std::string& body, const SourceLocation& where) {
    if (body.size() > longestCue) throw InputError(where, "the cue's text passes the limit of 4000 bytes");
}

/// Cues are found by their times, since people leave out the numbers and the blank lines between them.
std::vector<Cue> parseSrt(const std::vector<std::string_view>& lines, const std::string& file, const Color& color) {
    const auto isNumberOfCue = [&](size_t index) {
        return isAllDigits(lines[index]) && index + 1 < lines.size() && looksLikeTimes(lines[index + 1]);
    };

    std::vector<Cue> cues;
    for (size_t index = 0; index < lines.size();) {
        if (lines[index].empty() || isNumberOfCue(index)) {
            ++index;
            continue;
        }
        const SourceLocation where{file, static_cast<int>(index) + 1};
        Cue& cue = cues.emplace_back(parseTimes(lines[index], CueFormat::Srt, where));
        std::string body;
        for (++index; index < lines.size() && !looksLikeTimes(lines[index]); ++index) {
            if (!body.empty() && isNumberOfCue(index)) break;
            if (lines[index].empty() || (isNumberOfCue(index) && lines[index - 1].empty())) continue;
            body.append(body.empty() ? "" : "\n").append(lines[index]);
        }
        checkLength(body, where);
        readCueMarkup(cue, body, CueFormat::Srt, {}, {.color = color});
    }
    return cues;
}

/// The third of the frame that a WebVTT setting such as `line:10%,end` or `line:-1` lies in.
std::optional<int> thirdOfSetting(std::string_view value) {
    constexpr double linesInFrame = 18;
    double number = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
    if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
    const bool percent = value.substr(end - value.data()).starts_with('%');
    const double part = percent ? number / 100 : number / linesInFrame + (number < 0 ? 1 : 0);
    return static_cast<int>(std::clamp(3 * part, 0.0, 2.0));
}

/// `times` is the line that holds the settings. The cue has its text.
void applySettings(Cue& cue, std::string_view times) {
    const auto setting = [&](std::string_view name) {
        const size_t at = times.find(name);
        const std::string_view rest = at == times.npos ? "" : times.substr(at + name.size());
        return rest.substr(0, rest.find_first_of(" \t"));
    };
    if (!setting("vertical:").empty()) return;  // Its places are those of columns, and it is drawn in rows.
    cue.row = thirdOfSetting(setting("line:"));
    cue.column = thirdOfSetting(setting("position:"));
    const std::string_view align = setting("align:");
    if (cue.column || cue.spans.empty()) return;
    const bool rightToLeft = startsRightToLeft(toCodePoints(textOf(cue.spans)));
    if (align == "left" || align == (rightToLeft ? "end" : "start")) cue.column = 0;
    if (align == "right" || align == (rightToLeft ? "start" : "end")) cue.column = 2;
}

/// Reads the blocks of a WebVTT file.
class WebVttReader {
public:
    WebVttReader(const std::vector<std::string_view>& lines, const std::string& file, const Color& color)
        : lines_(lines), file_(file), color_(color) {}

    std::vector<Cue> read() {
        skipBlankLines();
        if (!startsWithWord("WEBVTT")) throw InputError(here(), "a WebVTT file starts with the line WEBVTT");
        takeParagraph();
        for (skipBlankLines(); at_ < lines_.size(); skipBlankLines()) {
            if (startsWithWord("STYLE")) {
                ++at_;
                sheet_.read(takeParagraph());
            } else if (startsWithWord("NOTE") || startsWithWord("REGION") || startsWithWord("WEBVTT")) {
                takeParagraph();  // The last is left by joining files.
            } else {
                readCue();
            }
        }
        return std::move(cues_);
    }

private:
    SourceLocation here() const { return {file_, static_cast<int>(at_) + 1}; }
    std::string_view line(size_t index) const { return index < lines_.size() ? lines_[index] : ""; }

    /// A remark or a cue's text may hold an arrow too, as people type them.
    bool hasTimes(size_t index) const {
        const std::string_view text = line(index);
        return text.find(cueArrow) != text.npos && text.find(':') < text.find(cueArrow) &&
               decimalDigits.find(text.front()) != text.npos;
    }

    bool startsWithWord(std::string_view word) const {
        return line(at_).substr(0, line(at_).find_first_of(" \t:")) == word;
    }

    void skipBlankLines() {
        while (at_ < lines_.size() && lines_[at_].empty()) ++at_;
    }

    /// Up to a blank line or, where that is missing, to the next cue.
    std::string takeParagraph() {
        std::string text;
        for (; !line(at_).empty() && !hasTimes(at_); ++at_) {
            if (!text.empty() && isAllDigits(line(at_)) && hasTimes(at_ + 1)) break;
            text.append(text.empty() ? "" : "\n").append(line(at_));
        }
        return text;
    }

    void readCue() {
        CueStyle style{.color = color_};
        style.add(sheet_.styleOf(""));
        const bool isNamed = !hasTimes(at_) && (hasTimes(at_ + 1) || looksLikeTimes(line(at_ + 1)));
        const std::string_view identifier = isNamed ? lines_[at_++] : "";
        if (isNamed) style.add(sheet_.styleOf("#" + lowercase(identifier)));
        const SourceLocation where = here();
        const std::string_view times = lines_[at_++];
        Cue cue = parseTimes(times, CueFormat::WebVtt, where);
        cue.identifier = identifier;
        // YouTube starts some texts with a line of one space.
        if (line(at_).empty() && !hasTimes(at_ + 2) && !line(at_ + 1).starts_with("NOTE")) ++at_;
        const std::string body = takeParagraph();
        checkLength(body, where);
        readCueMarkup(cue, body, CueFormat::WebVtt, sheet_, style);
        applySettings(cue, times);
        if (!prolongsLast(cue)) cues_.push_back(std::move(cue));
    }

    /// YouTube rolls its lines up with a cue of 10 ms that repeats the last one. A frame that met it would blink.
    bool prolongsLast(const Cue& cue) {
        if (cues_.empty() || cue.spans.empty() || cue.to - cue.from > 0.0101 || cues_.back().to != cue.from)
            return false;
        if (!textOf(cues_.back().spans).ends_with(textOf(cue.spans))) return false;
        cues_.back().to = cue.to;
        return true;
    }

    const std::vector<std::string_view>& lines_;
    const std::string& file_;
    Color color_;
    size_t at_ = 0;
    CueStyleSheet sheet_;
    std::vector<Cue> cues_;
};

}  // namespace

std::optional<CueFormat> cueFormatOf(const std::filesystem::path& file) {
    const std::string extension = lowercase(file.extension().string());
    if (extension == ".srt") return CueFormat::Srt;
    return extension == ".vtt" ? std::optional(CueFormat::WebVtt) : std::nullopt;
}

bool isAssFile(const std::filesystem::path& file) {
    const std::string extension = lowercase(file.extension().string());
    return extension == ".ass" || extension == ".ssa";
}

std::vector<Cue> parseCues(std::string_view text, CueFormat format, const std::string& file, const Color& color) {
    const std::vector<std::string_view> lines = trimmedLines(text);
    std::vector<Cue> cues =
        format == CueFormat::Srt ? parseSrt(lines, file, color) : WebVttReader(lines, file, color).read();
    std::erase_if(cues, [](const Cue& cue) { return cue.spans.empty() || cue.to == cue.from; });
    return cues;
}

}  // namespace wavereel
