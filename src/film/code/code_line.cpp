#include "film/code/code_line.hpp"

#include <algorithm>
#include <limits>

#include "core/text.hpp"
#include "media/text/unicode.hpp"

namespace wavereel {
namespace {

constexpr int hangingIndent = 6;  // No level of a block has this.

int columnsOfGrapheme(std::u32string_view grapheme) {
    if (isInvisible(grapheme.front())) return 0;
    return isWide(grapheme.front()) || emojiStyleOf(grapheme) == EmojiStyle::Picture ? 2 : 1;
}

/// Whether a grapheme goes on with a word, as a name's next letter or an operator's second sign.
bool continuesWord(const CodeWord& word, std::u32string_view grapheme) {
    if (grapheme.size() > 1 || grapheme.front() >= 128 || std::ssize(word.text) != word.columns) return false;
    const auto next = static_cast<char>(grapheme.front());
    if (word.role == SyntaxRole::Number || (word.role == SyntaxRole::Keyword && word.text == "#")) return true;
    if (isWordCharacter(next)) return isWordCharacter(word.text.back());
    return word.text.size() == 1 && isAmong(word.text + next, "+= -= *= /= == != <= >= && || ++ -- << >> // -> ::");
}

/// How much worse it reads to start a row with a word than to start it after a comma outside all brackets.
int costOfBreak(const CodeWord& last, const CodeWord& next, int depth) {
    const int nesting = 14 * std::min(depth, 5);
    if (next.text.empty() || isAmong(next.text, ", ; ) ]")) return 300;
    if (next.role == SyntaxRole::Comment && last.role != SyntaxRole::Comment) return -20;
    if (next.isProse() && last.role == next.role)
        return (next.space > 0 ? 0 : 90) + (next.role == SyntaxRole::String) * 40;
    if (isAmong(last.text, ", ; {")) return nesting;
    const bool isAfterOperand = last.text.empty() || isWordCharacter(last.text.back()) || isAmong(last.text, ") ]");
    const int tightness = next.space > 0 ? 0 : 35;
    if (isAfterOperand && isAmong(next.text, "+ - ? : && ||")) return nesting + tightness + 2;
    if (isAfterOperand && isAmong(next.text, "* / % < > <= >= == !=")) return nesting + tightness + 8;
    if (isAmong(last.text, "= += -= *= /=")) return nesting + 6;
    if (last.text == "(") return nesting + 12;
    return nesting + (next.space > 0 ? 30 : 90);
}

}  // namespace

int CodeLine::columns() const {
    int sum = indent;
    for (const CodeWord& word : words) sum += word.space + word.columns;
    return sum;
}

CodeLine lineOfTokens(std::span<const SyntaxToken> tokens) {
    CodeLine line;
    int space = 0;
    for (const SyntaxToken& token : tokens) {
        const std::u32string text = toCodePoints(token.text);
        bool isOpen = false;
        for (const std::u32string_view grapheme : graphemesOf(text)) {
            if (grapheme == U" ") {
                ++(line.words.empty() ? line.indent : space);
                isOpen = false;
                continue;
            }
            if (!isOpen || !continuesWord(line.words.back(), grapheme))
                line.words.push_back({.role = token.role, .space = space});
            CodeWord& word = line.words.back();
            // These two would start a new line in the middle of a row.
            for (const char32_t each : grapheme) appendUtf8(word.text, each == 0x2028 || each == 0x2029 ? U'¶' : each);
            word.columns += columnsOfGrapheme(grapheme);
            space = 0;
            isOpen = true;
        }
    }
    return line;
}

std::optional<WordRange> findWords(const CodeLine& line, std::string_view text, bool inProse) {
    if (const std::optional<WordRange> inCode = inProse ? findWords(line, text, false) : std::nullopt) return inCode;
    std::string wanted(text);
    std::erase(wanted, ' ');
    const int count = static_cast<int>(line.words.size());
    for (int first = 0; first < count; ++first) {
        if (line.words[first].text.empty() || (line.words[first].isProse() && !inProse)) continue;
        std::string_view rest = wanted;
        for (int last = first; last < count && rest.starts_with(line.words[last].text); ++last) {
            rest.remove_prefix(line.words[last].text.size());
            if (rest.empty()) return WordRange{first, last + 1};
        }
    }
    return std::nullopt;
}

CodeLine fittedTo(CodeLine line, int columns) {
    if (line.columns() <= columns) return line;
    line.indent = std::min(line.indent, columns / 3);
    const int widest = columns - line.indent - hangingIndent;
    std::vector<CodeWord> words;
    for (CodeWord& word : line.words) {
        word.space = std::min(word.space, 2);  // What lined up with other rows no longer does.
        // Only a name or a number can be this long, and a column of those is a byte.
        size_t cut = 0;
        for (; word.columns > widest && !word.text.empty(); cut += widest) {
            words.push_back({word.text.substr(cut, widest), word.role, word.space, widest});
            word.columns -= widest;
            word.space = 0;
        }
        word.text.erase(0, cut);
        word.columns = std::min(word.columns, widest);
        words.push_back(std::move(word));
    }
    line.words = std::move(words);
    return line;
}

std::vector<WrappedRow> wrapLine(const CodeLine& line, int columns) {
    constexpr int costOfRow = 100;
    constexpr int costOfEmptiness = 40;  // Of a row with nothing in it; it falls with the square.
    const std::vector<CodeWord>& words = line.words;
    const int count = static_cast<int>(words.size());
    if (line.columns() <= columns) return {{line.indent, 0, count}};

    // For each word, the cost of the best rows before it, and where the last of those starts.
    std::vector<int> costs(count + 1, std::numeric_limits<int>::max());
    std::vector<int> starts(count + 1);
    const auto indentAt = [&](int first) { return line.indent + (first > 0 ? hangingIndent : 0); };
    costs[0] = 0;
    for (int first = 0, depth = 0; first < count; ++first) {
        const int opening = costs[first] + (first > 0 ? costOfBreak(words[first - 1], words[first], depth) : 0);
        int used = indentAt(first) - words[first].space;
        // Words without width would let a row go on for ever.
        for (int end = first + 1; end <= std::min(count, first + 2 * columns); ++end) {
            used += words[end - 1].space + words[end - 1].columns;
            if (used > columns && end > first + 1) break;
            const int left = end < count ? columns - used : 0;
            const int cost = opening + costOfRow + costOfEmptiness * left * left / (columns * columns);
            if (cost > costs[end]) continue;
            costs[end] = cost;
            starts[end] = first;
        }
        if (words[first].role == SyntaxRole::Plain)
            depth = std::max(0, depth + isAmong(words[first].text, "( [") - isAmong(words[first].text, ") ]"));
    }
    std::vector<WrappedRow> rows;
    for (int end = count; end > 0; end = starts[end]) rows.push_back({indentAt(starts[end]), starts[end], end});
    std::ranges::reverse(rows);
    return rows;
}

}  // namespace wavereel
