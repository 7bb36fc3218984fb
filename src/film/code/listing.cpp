#include "film/code/listing.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "film/code/alignment.hpp"
#include "film/code/live_value.hpp"
#include "film/code/source_file.hpp"
#include "media/text/unicode.hpp"
#include "scene/document/json.hpp"

namespace wavereel {
namespace {

constexpr size_t mostStepLines = 2000;
constexpr size_t mostListedBytes = 1 << 20;  // Over all of a panel's steps.
constexpr int64_t mostComparedLines = 2500;  // Pairs, in a place that has changed.

/// Leaves out the names that this step's file lacks and another's has, if that leaves any.
LineChoice withoutAbsentNames(const LineChoice& choice, SourceFile& own, std::span<SourceFile* const> files) {
    LineChoice present = choice;
    const auto dropFrom = [&](std::vector<CodeName>& names, const std::vector<NamedLines>& (SourceFile::*all)()) {
        std::erase_if(names, [&](const CodeName& name) {
            const auto has = [&](SourceFile* file) {
                return std::ranges::count((file->*all)(), name.text, &NamedLines::name) > 0;
            };
            return !has(&own) && std::ranges::any_of(files, has);
        });
    };
    dropFrom(present.functions, &SourceFile::functions);
    dropFrom(present.regions, &SourceFile::regions);
    return present.functions.empty() && present.regions.empty() ? choice : present;
}

std::vector<CodeLine> listedLines(SourceFile& file, std::span<const int> shown) {
    std::vector<CodeLine> lines;
    size_t runStart = 0;
    const auto endRun = [&] {
        const std::span<CodeLine> run = std::span(lines).subspan(runStart);
        int shared = std::numeric_limits<int>::max();
        for (const CodeLine& line : run) shared = line.words.empty() ? shared : std::min(shared, line.indent);
        for (CodeLine& line : run) line.indent = line.words.empty() ? 0 : line.indent - shared;
    };
    for (size_t index = 0; index < shown.size(); ++index) {
        bool skipsBlank = false;
        bool skipsCode = false;
        for (int line = index > 0 ? shown[index - 1] + 1 : shown[0]; line < shown[index] && !skipsCode; ++line) {
            skipsBlank = skipsBlank || file.lines()[line].empty();
            skipsCode = !file.lines()[line].empty() && !file.isRegionMark(line);
        }
        if (skipsCode) endRun();
        if (skipsCode || skipsBlank) lines.emplace_back();
        if (skipsCode) {
            lines.back().words.push_back({.text = "…", .role = SyntaxRole::Comment, .columns = 1});
            runStart = lines.size();
        }
        lines.push_back(lineOfTokens(file.tokensOf(shown[index])));
        lines.back().number = shown[index] + 1;
    }
    endRun();
    return lines;
}

/// The first line that has some words, and that fits the mark if there is one; -1 for none. Code comes before comments.
int lineWithWords(const Listing& listing, const SourceFile& file, const CodeName& words,
                  const std::optional<LineMark>& mark) {
    for (const bool inProse : {false, true}) {
        const auto found = std::ranges::find_if(listing.lines, [&](const CodeLine& line) {
            if (line.number == 0 || (mark && !fitsMark(*mark, line.number - 1, file.lines()[line.number - 1])))
                return false;
            return findWords(line, words.text, inProse).has_value();
        });
        if (found != listing.lines.end()) return static_cast<int>(found - listing.lines.begin());
    }
    return -1;
}

[[noreturn]] void refuseAbsentWords(const CodeName& words, bool hasMark, std::span<const Listing> listings) {
    std::set<std::string> names;
    for (const Listing& listing : listings) {
        for (const CodeLine& line : listing.lines) {
            for (const CodeWord& word : line.words) {
                if (!word.text.empty() && isWordCharacter(word.text[0]) && !word.isProse()) names.insert(word.text);
            }
        }
    }
    names.erase(words.text);
    const std::string closest = closestName(words.text, std::vector(names.begin(), names.end()));
    throw InputError(words.where, fmt::format("no line that the panel shows then {}has {}{}",
                                              hasMark ? R"(and that fits "line" )" : "", jsonString(words.text),
                                              closest.empty() ? "" : "; closest is " + jsonString(closest)));
}

/// The percentage of two lines' characters that are in words of both, or 0 if that is under half.
int likenessOfLines(const CodeLine& first, const CodeLine& second) {
    if ((first.number == 0) != (second.number == 0)) return 0;
    std::map<std::string_view, int> unpaired;
    size_t all = 0;
    size_t shared = 0;
    for (const CodeWord& word : first.words) {
        ++unpaired[word.text];
        all += word.text.size();
    }
    for (const CodeWord& word : second.words) {
        all += word.text.size();
        if (unpaired[word.text]-- > 0) shared += 2 * word.text.size();
    }
    if (all == 0) return 100;
    // A line that only gains words, or only loses some, is the same line however many they are.
    const auto isUsedUp = [](const auto& word) { return word.second <= 0; };
    const auto wasThere = [](const auto& word) { return word.second >= 0; };
    const bool contains =
        shared >= 12 && (std::ranges::all_of(unpaired, isUsedUp) || std::ranges::all_of(unpaired, wasThere));
    return 2 * shared >= all || contains ? static_cast<int>(1 + 100 * shared / all) : 0;
}

/// Finds which lines were shown in the step before: those that the files share, and between them those that were
/// edited.
void traceLines(const Listing& earlier, const SourceFile& earlierFile, Listing& later, const SourceFile& laterFile) {
    const bool isSameFile = &earlierFile == &laterFile;
    Alignment inEarlierFile(laterFile.lines().size());
    std::iota(inEarlierFile.begin(), inEarlierFile.end(), 0);
    if (!isSameFile) inEarlierFile = alignLines(earlierFile.lines(), laterFile.lines());
    std::vector<bool> survives(earlierFile.lines().size());
    for (const int line : inEarlierFile) {
        if (line >= 0) survives[line] = true;
    }
    std::map<int, int> shownEarlier;
    for (int index = 0; index < std::ssize(earlier.lines); ++index) shownEarlier[earlier.lines[index].number] = index;
    shownEarlier.erase(0);

    std::vector<int> lost;
    std::vector<int> gained;
    int passed = 0;
    const auto pairEditsBefore = [&](int end) {
        for (; passed < end; ++passed) {
            const int number = earlier.lines[passed].number;
            if (number == 0 || !survives[number - 1]) lost.push_back(passed);
        }
        Alignment edits(gained.size(), -1);
        if (std::ssize(lost) * std::ssize(gained) <= mostComparedLines) {
            edits = bestAlignment(static_cast<int>(lost.size()), static_cast<int>(gained.size()), [&](int a, int b) {
                return likenessOfLines(earlier.lines[lost[a]], later.lines[gained[b]]);
            });
        }
        for (size_t index = 0; index < gained.size(); ++index) {
            CodeLine& line = later.lines[gained[index]];
            if (edits[index] >= 0) line.before = std::exchange(lost[edits[index]], -1);
            line.isNew = line.before < 0 && line.number > 0;
        }
        for (const int index : lost) {
            if (index >= 0 && earlier.lines[index].number > 0) later.deleted.push_back(index);
        }
        lost.clear();
        gained.clear();
        passed = end + 1;
    };
    for (int index = 0; index < std::ssize(later.lines); ++index) {
        CodeLine& line = later.lines[index];
        const int source = line.number > 0 ? inEarlierFile[line.number - 1] : -1;
        if (source < 0) {
            gained.push_back(index);
        } else if (const auto shown = shownEarlier.find(source + 1); shown != shownEarlier.end()) {
            line.before = shown->second;
            pairEditsBefore(line.before);
        }
    }
    pairEditsBefore(static_cast<int>(earlier.lines.size()));
}

class ListingReader {
public:
    ListingReader(const CodeOverlay& code, InputFiles& inputs) : code_(code) {
        for (const CodeStep& step : code.steps) files_.push_back(&open(step, inputs));
        for (size_t step = 0; step < code.steps.size(); ++step) addStep(step);
        for (const CodeHighlight& highlight : code.highlight) addHighlight(highlight);
        for (const CodePointer& pointer : code.pointers) addPointer(pointer);
        for (int value = 0; value < std::ssize(code.values); ++value) addValue(value);
    }

    Listings take() { return std::move(listings_); }

private:
    SourceFile& open(const CodeStep& step, InputFiles& inputs) {
        if (const auto known = sources_.find(step.file); known != sources_.end()) return known->second;
        Diagnostics mistakes;
        std::string text;
        try {
            text = decodeTextFile(inputs.read(step.file, limits::textFileBytes, FileUse::Display), code_.encoding,
                                  step.file.string());
        } catch (const InputError& failure) {
            mistakes.add(failure, step.where);
        }
        mistakes.throwIfErrors();
        return sources_.try_emplace(step.file, step.file, text).first->second;
    }

    void addStep(size_t step) {
        SourceFile& file = *files_[step];
        std::vector<int> all(file.lines().size());
        std::iota(all.begin(), all.end(), 0);
        const std::vector<int>& shown =
            shown_.emplace_back(file.choose(withoutAbsentNames(code_.steps[step].shown, file, files_), all));
        for (const int line : shown) bytes_ += file.lines()[line].size() + 1;
        if (shown.size() > mostStepLines || bytes_ > mostListedBytes) {
            throw InputError(code_.steps[step].where,
                             fmt::format(R"(a code panel holds {} lines at a time and {} bytes in all, not {} and {}; )"
                                         R"(choose some with "function", "region" or "lines")",
                                         mostStepLines, mostListedBytes, shown.size(), bytes_));
        }
        std::vector<Listing>& steps = listings_.steps;
        steps.push_back({.file = file.name(), .lines = listedLines(file, shown)});
        if (step > 0) traceLines(steps[step - 1], *files_[step - 1], steps[step], file);
    }

    size_t stepAt(double time) const { return inForceAt(code_.steps, time, &CodeStep::at) - code_.steps.begin(); }

    void addHighlight(const CodeHighlight& highlight) {
        std::optional<RowRange>& range = listings_.highlights.emplace_back();
        if (highlight.lines.empty()) return;
        const size_t step = stepAt(highlight.at);
        const std::vector<int> chosen = files_[step]->choose(highlight.lines, shown_[step]);
        const std::vector<CodeLine>& lines = listings_.steps[step].lines;
        const auto indexOf = [&](int line) {
            return static_cast<int>(std::ranges::find(lines, line + 1, &CodeLine::number) - lines.begin());
        };
        if (!chosen.empty()) range = {indexOf(chosen.front()), indexOf(chosen.back())};
    }

    void addPointer(const CodePointer& pointer) {
        const Period& period = pointer.showing.period;
        const size_t first = stepAt(period.from);
        bool isFound = !period.overlaps(code_.period);
        int line = -1;
        for (size_t step = 0; step < code_.steps.size(); ++step) {
            Listing& listing = listings_.steps[step];
            // It stays with its line for as long as that has the token.
            const auto same = std::ranges::find(listing.lines, line, &CodeLine::before);
            if (step < first || (step > first && code_.steps[step].at >= period.to)) {
                line = -1;
            } else if (line >= 0 && same != listing.lines.end() && findWords(*same, pointer.token.text, true)) {
                line = static_cast<int>(same - listing.lines.begin());
            } else {
                line = lineWithWords(listing, *files_[step], pointer.token, pointer.line);
            }
            listing.pointerLines.push_back(line);
            isFound = isFound || line >= 0;
        }
        if (!isFound) refuseAbsentWords(pointer.token, pointer.line.has_value(), listings_.steps);
    }

    void addValue(int index) {
        const CodeValue& value = code_.values[index];
        bool isFound = false;
        for (size_t step = 0; step < code_.steps.size(); ++step) {
            const int found = lineWithWords(listings_.steps[step], *files_[step], value.name, value.line);
            if (found < 0) continue;
            CodeLine& line = listings_.steps[step].lines[found];
            const WordRange name = *findWords(line, value.name.text, true);
            line.words.insert(line.words.begin() + name.end, {.columns = LiveValue(value).columns(), .value = index});
            isFound = true;
        }
        if (!isFound) refuseAbsentWords(value.name, value.line.has_value(), listings_.steps);
    }

    const CodeOverlay& code_;
    std::map<std::filesystem::path, SourceFile> sources_;
    std::vector<SourceFile*> files_;       ///< For each step.
    std::vector<std::vector<int>> shown_;  ///< For each step, the indices of its lines in its file.
    size_t bytes_ = 0;
    Listings listings_;
};

}  // namespace

Listings readListings(const CodeOverlay& code, InputFiles& inputs) {
    return ListingReader(code, inputs).take();
}

}  // namespace wavereel
