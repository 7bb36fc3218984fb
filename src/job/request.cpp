#include "job/request.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

template <typename Number>
std::optional<Number> wholeNumber(std::string_view text) {
    const std::optional<Number> number = numberFrom<Number>(trimmed(text));
    return number >= 0 ? number : std::nullopt;
}

template <typename Number>
std::optional<std::pair<Number, Number>> numberPair(std::string_view text, char separator) {
    const size_t at = text.find(separator);
    if (at == std::string_view::npos) return std::nullopt;
    const auto first = wholeNumber<Number>(text.substr(0, at));
    const auto second = wholeNumber<Number>(text.substr(at + 1));
    if (!first || !second) return std::nullopt;
    return std::pair(*first, *second);
}

InputError badOption(std::string_view option, std::string_view text, std::string_view wanted) {
    return InputError(fmt::format("{} takes {}, not \"{}\"", option, wanted, text));
}

/// Where `wanted` first stands outside all quotes and brackets.
size_t findAtTopLevel(std::string_view text, char wanted) {
    int depth = 0;
    bool quoted = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') {
            quoted = !quoted;
        } else if (quoted) {
            if (letter == '\\') ++at;
        } else if (letter == '(' || letter == '[' || letter == '{') {
            ++depth;
        } else if (letter == ')' || letter == ']' || letter == '}') {
            --depth;
        } else if (letter == wanted && depth <= 0) {
            return at;
        }
    }
    return std::string_view::npos;
}

/// Reads N, A-B or A-, the last two with or without :STEP.
void addFrameRun(FrameChoice& choice, std::string_view item, std::string_view whole) {
    const size_t colon = item.find(':');
    const std::string_view range = item.substr(0, colon);
    const size_t dash = range.find('-');
    const bool isRange = dash != std::string_view::npos;
    const bool isOpen = isRange && trimmed(range.substr(dash + 1)).empty();
    const bool hasStep = colon != std::string_view::npos;

    const auto first = wholeNumber<int64_t>(range.substr(0, dash));
    const auto last = isRange && !isOpen ? wholeNumber<int64_t>(range.substr(dash + 1)) : first;
    const auto step = wholeNumber<int64_t>(hasStep ? item.substr(colon + 1) : "1");
    if (!first || !last || !step || (hasStep && !isRange))
        throw badOption("--frames", whole, "frames and ranges between commas, such as 12, 0-59 or 0-20:10,45,100-");
    if (*first > *last) throw badOption("--frames", trimmed(item), "rising ranges");
    if (*step == 0) throw badOption("--frames", trimmed(item), "steps from 1 up");
    if (*last >= limits::frames) {
        throw InputError(
            fmt::format("--frames: there is no frame {}, since the limit is {} frames; a range such as "
                        "100- goes on to the last",
                        *last, limits::frames));
    }
    (isOpen ? choice.openRuns : choice.runs).push_back({*first, *last, *step});
}

}  // namespace

int64_t FrameChoice::highest() const {
    int64_t frame = 0;
    for (const FrameRun& run : runs) frame = std::max(frame, run.first + (run.count() - 1) * run.step);
    for (const FrameRun& run : openRuns) frame = std::max(frame, run.first);
    return frame;
}

FrameList FrameChoice::upTo(int64_t lastFrame) const {
    std::vector<FrameRun> all = runs;
    for (const FrameRun& run : openRuns) all.push_back({run.first, lastFrame, run.step});
    return FrameList(all);
}

FrameChoice parseFrames(std::string_view text) {
    FrameChoice choice;
    for (size_t start = 0; start <= text.size();) {
        const std::string_view item = text.substr(start, text.find(',', start) - start);
        addFrameRun(choice, item, text);
        start += item.size() + 1;
    }
    return choice;
}

Size parseSize(std::string_view text) {
    const auto sides = numberPair<int>(lowercase(text), 'x');
    if (!sides) throw badOption("--size", text, "a width and a height in pixels, such as 1280x720");
    return {sides->first, sides->second};
}

Grid parseSheet(std::string_view text) {
    constexpr int most = 32;
    const auto cells = numberPair<int>(lowercase(text), 'x');
    if (!cells || cells->first < 1 || cells->second < 1 || cells->first > most || cells->second > most) {
        throw badOption("--sheet", text, fmt::format("columns and rows from 1 to {}, such as 4x3", most));
    }
    return {cells->first, cells->second};
}

Shard parseShard(std::string_view text) {
    const auto shard = numberPair<int>(text, '/');
    if (!shard || shard->first < 1 || shard->first > shard->second) {
        throw badOption("--shard", text, "I/N with I from 1 to N, such as 1/8");
    }
    return {shard->first, shard->second};
}

Sweep parseSweep(std::string_view text) {
    const auto malformed = [&] {
        return badOption("--sweep", text, "a path and its values, such as params.height=0.1,0.2,0.4");
    };
    const size_t equals = findAtTopLevel(text, '=');
    if (equals == 0 || equals == std::string_view::npos) throw malformed();

    Sweep sweep{.path = std::string(text.substr(0, equals))};
    for (size_t separator = equals; separator < text.size();) {
        const std::string_view rest = text.substr(separator + 1);
        const std::string_view value = rest.substr(0, findAtTopLevel(rest, ','));
        if (trimmed(value).empty()) throw malformed();
        sweep.values.emplace_back(trimmed(value));
        separator += value.size() + 1;
    }
    return sweep;
}

AovSet parsePasses(std::string_view text) {
    AovSet aovs;
    const std::map<std::string, bool*> known{
        {"depth", &aovs.depth}, {"normal", &aovs.normal}, {"id", &aovs.id}, {"motion", &aovs.motion}};
    std::string_view rest = text;
    do {
        const std::string_view name = trimmed(takeField(rest, ','));
        const auto found = known.find(lowercase(name));
        if (found == known.end()) throw badOption("--passes", name, "depth, normal, id or motion, with commas between");
        *found->second = true;
    } while (!rest.empty());
    return aovs;
}

}  // namespace wavereel
