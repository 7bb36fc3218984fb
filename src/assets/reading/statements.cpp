#include "assets/reading/statements.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/text.hpp"

namespace wavereel {
namespace {

/// Control characters count as space, as old exporters pad with NUL or end with Ctrl-Z.
bool isBlank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

std::string_view withoutTrailingBlanks(std::string_view line) {
    while (!line.empty() && isBlank(line.back())) line.remove_suffix(1);
    return line;
}

/// A comment may end in a Windows folder's name, and does not go on.
bool continues(std::string_view line) {
    return line.ends_with('\\') && line.find('#') == std::string_view::npos;
}

}  // namespace

StatementReader::StatementReader(std::string_view text, int linesBefore)
    : text_(text), nextLineFeed_(text.find('\n')), linesRead_(linesBefore) {}

bool StatementReader::next() {
    while (at_ < text_.size()) {
        line_ = linesRead_ + 1;
        split(takeStatement());
        if (!keyword_.empty()) return true;
    }
    return false;
}

std::string_view StatementReader::takeLine() {
    if (nextLineFeed_ < at_) nextLineFeed_ = text_.find('\n', at_);
    std::string_view line = text_.substr(at_, nextLineFeed_ - at_);
    line = line.substr(0, line.find('\r'));
    at_ += line.size();
    at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
    ++linesRead_;
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);  // Also where two files were joined.
    return withoutTrailingBlanks(line);
}

std::string_view StatementReader::takeStatement() {
    std::string_view line = takeLine();
    if (!continues(line)) return line;
    joined_.clear();
    while (continues(line)) {
        joined_.append(line.substr(0, line.size() - 1)).push_back(' ');
        line = at_ < text_.size() ? takeLine() : "";
    }
    return withoutTrailingBlanks(joined_.append(line));
}

void StatementReader::split(std::string_view statement) {
    const char* at = statement.data();
    const char* end = at + statement.size();
    const auto skipBlanks = [&] { at = std::find_if_not(at, end, [](char c) { return isBlank(c); }); };
    const auto takeWord = [&] {
        const char* start = at;
        while (at != end && !isBlank(*at) && *at != '#') ++at;
        const std::string_view word(start, at);
        skipBlanks();
        return word;
    };
    skipBlanks();
    keyword_.clear();
    for (const char c : takeWord()) keyword_.push_back(c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c);
    rest_ = {at, end};
    words_.clear();
    while (at != end && *at != '#') words_.push_back(takeWord());
}

size_t nextStatementStart(std::string_view text, size_t from) {
    // A line that ends in a digit is not continued, and a large file has no lack of them.
    for (size_t end = text.find('\n', from); end != std::string_view::npos; end = text.find('\n', end + 1)) {
        const std::string_view before = withoutTrailingBlanks(text.substr(from, end - from));
        if (!before.empty() && isDigit(before.back())) return end + 1;
        from = end;
    }
    return text.size();
}

bool isNumber(std::string_view word) {
    const char* at = word.data();
    const char* end = at + word.size();
    const auto skip = [&](char one, char other) {
        const bool found = at != end && (*at == one || *at == other);
        at += found ? 1 : 0;
        return found;
    };
    const auto skipDigits = [&] {
        const char* start = at;
        while (at != end && isDigit(*at)) ++at;
        return at - start;
    };
    skip('-', '+');
    ptrdiff_t digits = skipDigits();
    if (skip('.', ',')) digits += skipDigits();
    if (skip('e', 'E')) {
        skip('-', '+');
        const ptrdiff_t exponentDigits = skipDigits();
        if (exponentDigits == 0 || exponentDigits > 4) return false;
    }
    return digits > 0 && at == end;
}

std::optional<double> numberOf(std::string_view word) {
    if (!isNumber(word)) return std::nullopt;
    std::string plain(word.substr(word.starts_with('+') ? 1 : 0));
    std::ranges::replace(plain, ',', '.');
    const std::optional<double> value = numberFrom<double>(plain);
    return value && std::abs(*value) <= std::numeric_limits<float>::max() ? value : std::nullopt;
}

std::string_view withoutComment(std::string_view rest) {
    return trimmed(rest.substr(0, std::min(rest.find(" #"), rest.find("\t#"))));
}

std::string_view withoutQuotes(std::string_view name) {
    const bool quoted = name.size() >= 2 && name.front() == '"' && name.find('"', 1) == name.size() - 1;
    return quoted ? name.substr(1, name.size() - 2) : name;
}

std::string printable(std::string_view word) {
    constexpr size_t longest = 80;
    std::string text(word.substr(0, longest));
    std::ranges::replace_if(text, isBlank, ' ');
    return word.size() > longest ? text + "..." : text;
}

}  // namespace wavereel
