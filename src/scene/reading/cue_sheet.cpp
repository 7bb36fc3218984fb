#include "scene/reading/cue_sheet.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scene/document/json.hpp"

namespace wavereel {
namespace {

constexpr size_t mostCuesNamed = 4;

/// The bytes of the space or punctuation mark that UTF-8 text starts with; 0 for anything else.
size_t leadingPunctuation(std::string_view text) {
    if (static_cast<unsigned char>(text[0]) < 0x80) return isWordCharacter(text[0]) ? 0 : 1;
    if (text.starts_with('\xC2')) return 2;                                      // U+0080 to U+00BF
    if (text.starts_with("\xE2\x80") || text.starts_with("\xE3\x80")) return 3;  // U+2000 to U+203F, U+3000 to U+303F
    for (const std::string_view fullWidth : {"！", "（", "）", "，", "．", "：", "；", "？"}) {
        if (text.starts_with(fullWidth)) return fullWidth.size();
    }
    return 0;
}

/// In lower case, with a space around each run of ASCII letters and digits, and no punctuation. Other scripts run on,
/// since not all of them part their words.
std::string comparableWords(std::string_view text) {
    std::string words;
    bool isInWord = false;
    while (!text.empty()) {
        const size_t skipped = std::min(leadingPunctuation(text), text.size());
        const bool isLetter = isWordCharacter(text[0]);
        if (std::exchange(isInWord, isLetter) != isLetter) words += ' ';
        if (skipped == 0) words += text[0];
        text.remove_prefix(std::max<size_t>(skipped, 1));
    }
    return lowercase(isInWord ? words + ' ' : words);
}

}  // namespace

CueSheet::CueSheet(std::vector<SpokenCue> cues, std::string file) : cues_(std::move(cues)), file_(std::move(file)) {
    std::ranges::stable_sort(cues_, {}, &SpokenCue::from);
    for (const SpokenCue& cue : cues_) {
        starts_.push_back(words_.size());
        words_ += comparableWords(cue.text);
    }
}

CueSheet::Found CueSheet::find(std::string_view sought) const {
    const std::string words = comparableWords(sought);
    std::vector<Found> found;
    for (const SpokenCue& cue : cues_) {
        if (!sought.empty() && cue.identifier == sought) found.push_back({cue.from, cue.to});
    }
    const bool isIdentifier = !found.empty();
    if (!isIdentifier && !words.empty()) found = findWords(words);
    if (found.size() == 1) return found[0];
    if (found.empty())
        throw InputError(fmt::format("no cue of {} says {}{}", file_, jsonString(sought), hintFor(words)));

    std::string times;
    for (size_t index = 0; index < found.size() && index <= mostCuesNamed; ++index)
        times += index == mostCuesNamed ? ", ..." : fmt::format("{}{:g} s", index > 0 ? ", " : "", found[index].from);
    throw InputError(fmt::format("{} fits several cues of {}, at {}; {}", jsonString(sought), file_, times,
                                 isIdentifier ? "give each an identifier of its own" : "give more of its words"));
}

std::vector<CueSheet::Found> CueSheet::findWords(const std::string& words) const {
    std::vector<Found> found;
    for (size_t at = words_.find(words); at != std::string::npos && found.size() <= mostCuesNamed;
         at = words_.find(words, at + 1)) {
        // A cue may say them twice, and an ASS file may draw one line in several layers.
        const double from = cueAt(at).from;
        if (found.empty() || found.back().from != from) found.push_back({from, cueAt(at + words.size() - 1).to});
    }
    return found;
}

const SpokenCue& CueSheet::cueAt(size_t offset) const {
    return cues_[std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1];
}

/// Names the cue that has most of the words' letters, if that is half of them.
std::string CueSheet::hintFor(std::string_view words) const {
    constexpr size_t mostCompared = 16;
    std::set<std::string> sought;
    size_t best = 0;
    while (!words.empty() && sought.size() < mostCompared) {
        const std::string_view word = takeField(words, ' ');
        if (!word.empty() && sought.emplace(word).second) best += word.size();
    }
    best = best > 0 ? (best - 1) / 2 : 0;
    const SpokenCue* closest = nullptr;
    for (const SpokenCue& cue : cues_) {
        const std::string said = comparableWords(cue.text);
        size_t letters = 0;
        for (const std::string& word : sought) letters += said.find(word) != std::string::npos ? word.size() : 0;
        if (letters <= best) continue;
        best = letters;
        closest = &cue;
    }
    return closest != nullptr ? fmt::format("; closest is {}, at {:g} s", jsonString(closest->text), closest->from)
                              : "";
}

}  // namespace wavereel
