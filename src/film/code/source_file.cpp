#include "film/code/source_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/text.hpp"
#include "core/text_file.hpp"
#include "scene/document/json.hpp"

namespace wavereel {
namespace {

constexpr size_t tabStop = 4;

std::vector<std::string> sourceLines(std::string_view text) {
    std::vector<std::string> lines(1);
    for (const char character : withLineFeeds(text)) {
        std::string& line = lines.back();
        if (character == '\n') {
            lines.emplace_back();
        } else if (character == '\t') {
            line.append(tabStop - line.size() % tabStop, ' ');
        } else {
            line += character;
        }
    }
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    while (lines.size() > 1 && lines.back().empty()) lines.pop_back();
    return lines;
}

/// What follows `#word` or `#pragma word`, which may be in a comment; nothing for any other line.
std::optional<std::string_view> afterDirective(std::string_view line, std::string_view word) {
    const auto take = [&](std::string_view start) {
        if (!line.starts_with(start)) return false;
        line = trimmed(line.substr(start.size()));
        return true;
    };
    line = trimmed(line);
    take("//");
    // "# region of interest" is a script's comment.
    if (line.starts_with("# ") || !(take("#pragma ") || take("#"))) return std::nullopt;
    if (!line.starts_with(word) || (line.size() > word.size() && line[word.size()] != ' ')) return std::nullopt;
    return trimmed(line.substr(word.size()));
}

/// Finds the named blocks in braces. It is fed the words, signs and directives of a file, without comments.
class BlockFinder {
public:
    void add(std::string_view word, SyntaxRole role, int line) {
        const bool isName = role != SyntaxRole::String && role != SyntaxRole::Number && isWordCharacter(word.front());
        if (word == "(" && depth_ == 0 && !isDeclared_ && lastIsName_) heading_ = {last_, startOfLast_};
        if (word == "(" || word == "[") ++depth_;
        if (word == ")" || word == "]") depth_ = std::max(depth_ - 1, 0);
        if (depth_ == 0 && isName) addName(word, line);
        if (role == SyntaxRole::String && last_ == "Name" && !open_.empty() && word.size() > 2)
            open_.back().alias = word.substr(1, word.size() - 2);
        if (word == "{") open_.push_back({heading_});
        if (word == "}" && !open_.empty()) close(line);
        if (word == "{" || word == "}") depth_ = 0;
        if (depth_ == 0 && isAmong(word, "{ } ; =")) {
            heading_ = {};
            isDeclared_ = false;
        }
        // A function's type may stand on the line before its name.
        startOfLast_ = isAfterType_ ? lineOfLast_ : line;
        isAfterType_ = role == SyntaxRole::Type || (isName && role == SyntaxRole::Plain);
        lastIsName_ = isName && role != SyntaxRole::Keyword;
        lineOfLast_ = line;
        last_ = word;
    }

    /// The branches of an `#if` may each open a block that one brace closes. Only the last branch's stays open.
    void addDirective(std::string_view line) {
        line = trimmed(line.substr(1));
        const std::string_view word = line.substr(0, wordEnd(line, 0));
        if (isAmong(word, "if ifdef ifndef")) openAtIfs_.push_back(open_.size());
        if (openAtIfs_.empty()) return;
        if (isAmong(word, "else elif")) open_.resize(std::min(open_.size(), openAtIfs_.back()));
        if (word == "endif") openAtIfs_.pop_back();
    }

    std::vector<NamedLines> take() { return std::move(blocks_); }

private:
    struct OpenBlock {
        NamedLines heading;
        std::string alias;  ///< A pass's `Name`.
    };

    void addName(std::string_view word, int line) {
        if (isAmong(last_, "struct class enum namespace cbuffer")) {
            heading_ = {std::string(word), line};
            isDeclared_ = true;
        } else if (isAmong(word, "Shader Properties Category SubShader Pass GrabPass Tags Stencil")) {
            heading_ = {std::string(word), line};
        } else if (isAmong(word, "if else for while do switch return")) {
            heading_ = {};
        }
    }

    void close(int line) {
        const auto& [heading, alias] = open_.back();
        if (!heading.name.empty()) blocks_.push_back({heading.name, heading.first, line});
        if (!heading.name.empty() && !alias.empty()) blocks_.push_back({alias, heading.first, line});
        open_.pop_back();
    }

    std::vector<NamedLines> blocks_;
    std::vector<OpenBlock> open_;
    std::vector<size_t> openAtIfs_;
    NamedLines heading_;       ///< Of the block that a brace would open now.
    bool isDeclared_ = false;  ///< The heading has named a struct or its like.
    int depth_ = 0;            ///< In round and square brackets.
    std::string last_;
    bool lastIsName_ = false;
    bool isAfterType_ = false;
    int lineOfLast_ = 0;
    int startOfLast_ = 0;
};

}  // namespace

bool fitsMark(const LineMark& mark, int index, std::string_view line) {
    return mark.text.empty() ? index + 1 == mark.number : line.find(mark.text) != std::string_view::npos;
}

SourceFile::SourceFile(const std::filesystem::path& path, std::string_view text)
    : name_(path.string()), lines_(sourceLines(text)), scanners_{SyntaxScanner(path)} {}

std::vector<SyntaxToken> SourceFile::tokensOf(int line) {
    while (std::ssize(scanners_) <= line)
        tokensOf(static_cast<int>(scanners_.size()) - 1);  // A comment may open there.
    SyntaxScanner scanner = scanners_[line];
    std::vector<SyntaxToken> tokens = scanner.scanLine(lines_[line]);
    if (std::ssize(scanners_) == line + 1) scanners_.push_back(scanner);
    return tokens;
}

const std::vector<NamedLines>& SourceFile::functions() {
    if (functions_) return *functions_;
    BlockFinder finder;
    std::vector<int> starts;  // For each line, where the comments and attributes right above it start.
    int start = 0;
    bool isDirective = false;
    for (int index = 0; index < std::ssize(lines_); ++index) {
        const std::string_view line = trimmed(lines_[index]);
        isDirective = line.starts_with('#') || (isDirective && lines_[index - 1].ends_with('\\'));
        if (line.starts_with('#')) finder.addDirective(line);
        bool hasCode = isDirective;
        for (const auto& [text, role] : isDirective ? std::vector<SyntaxToken>() : tokensOf(index)) {
            for (size_t first = 0, end = 0; role != SyntaxRole::Comment && first < text.size(); first = end) {
                end = role == SyntaxRole::String ? text.size() : std::max(first + 1, wordEnd(text, first));
                if (text[first] == ' ') continue;
                finder.add(std::string_view(text).substr(first, end - first), role, index);
                hasCode = true;
            }
        }
        starts.push_back(start);
        const bool isAttribute = line.starts_with('[') && line.ends_with(']');
        if (line.empty() || isRegionMark(index) || (hasCode && !isAttribute)) start = index + 1;
    }
    functions_ = finder.take();
    for (NamedLines& block : *functions_) block.first = starts[block.first];
    std::ranges::stable_sort(*functions_, {}, &NamedLines::first);
    return *functions_;
}

const std::vector<NamedLines>& SourceFile::regions() {
    if (regions_) return *regions_;
    std::vector<NamedLines>& regions = regions_.emplace();
    std::vector<size_t> open;
    for (int index = 0; index < std::ssize(lines_); ++index) {
        if (const auto name = afterDirective(lines_[index], "region")) {
            open.push_back(regions.size());
            regions.push_back({std::string(*name), index, static_cast<int>(lines_.size()) - 1});
        } else if (!open.empty() && afterDirective(lines_[index], "endregion")) {
            regions[open.back()].last = index;
            open.pop_back();
        }
    }
    return regions;
}

bool SourceFile::isRegionMark(int line) const {
    return afterDirective(lines_[line], "region") || afterDirective(lines_[line], "endregion");
}

std::vector<int> SourceFile::choose(const LineChoice& choice, std::span<const int> among) {
    std::vector<int> chosen(among.begin(), among.end());
    if (!choice.functions.empty() || !choice.regions.empty()) chosen = chooseByName(choice, among);
    if (!choice.lines.empty()) {
        chosen.erase(chosen.begin(), chosen.begin() + findLine(choice.lines.front(), chosen));
        chosen.resize(findLine(choice.lines.back(), chosen) + 1);
    }
    std::erase_if(chosen, [&](int line) { return isRegionMark(line); });
    return chosen;
}

std::vector<int> SourceFile::chooseByName(const LineChoice& choice, std::span<const int> among) {
    std::vector<bool> taken(among.size());
    const auto take = [&](const CodeName& name, const std::vector<NamedLines>& all, std::string_view noun, bool each) {
        bool isInFile = false;
        bool isFound = false;
        for (const NamedLines& block : all) {
            if (block.name != name.text || (isFound && !each)) continue;
            const auto first = std::ranges::lower_bound(among, block.first) - among.begin();
            const auto end = std::ranges::upper_bound(among, block.last) - among.begin();
            std::fill(taken.begin() + first, taken.begin() + end, true);
            isInFile = true;
            isFound = isFound || first < end;
        }
        if (isFound) return;
        const std::string wanted = fmt::format("{} {}", noun, jsonString(name.text));
        if (isInFile)
            throw InputError(name.where, fmt::format("the {} is not among the lines shown of \"{}\"", wanted, name_));
        std::vector<std::string> known;
        known.reserve(all.size());
        for (const NamedLines& block : all) known.push_back(block.name);
        std::ranges::sort(known);
        known.erase(std::unique(known.begin(), known.end()), known.end());
        throw InputError(name.where, fmt::format("no {} in \"{}\"{}", wanted, name_, closestHint(name.text, known)));
    };
    for (const CodeName& name : choice.functions) take(name, functions(), "function", false);
    for (const CodeName& name : choice.regions) take(name, regions(), "region", true);
    std::vector<int> chosen;
    for (size_t index = 0; index < among.size(); ++index) {
        if (taken[index]) chosen.push_back(among[index]);
    }
    return chosen;
}

size_t SourceFile::findLine(const LineMark& mark, std::span<const int> among) const {
    const auto found = std::ranges::find_if(among, [&](int line) { return fitsMark(mark, line, lines_[line]); });
    if (found != among.end()) return found - among.begin();
    const std::string range =
        among.empty() ? "the lines shown" : fmt::format("lines {} to {}", among.front() + 1, among.back() + 1);
    const std::string place = fmt::format("{} of \"{}\"", range, name_);
    throw InputError(mark.where, mark.text.empty() ? fmt::format("line {} is not among {}", mark.number, place)
                                                   : fmt::format("none of {} holds {}", place, jsonString(mark.text)));
}

}  // namespace wavereel
