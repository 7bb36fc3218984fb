#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wavereel {

/// Splits OBJ or MTL text into statements, whatever its line ends: it joins lines that end in a backslash, and passes
/// over comments, blank lines and byte-order marks. What it returns lasts until the next statement is read.
class StatementReader {
public:
    explicit StatementReader(std::string_view text, int linesBefore = 0);

    /// False at the end of the text.
    bool next();

    /// In lower case.
    std::string_view keyword() const { return keyword_; }

    /// What follows the keyword, up to a comment.
    const std::vector<std::string_view>& words() const { return words_; }

    /// The same in one piece, with any comment, because names may hold spaces and `#`.
    std::string_view rest() const { return rest_; }

    /// The line that the statement starts on.
    int line() const { return line_; }
    int linesRead() const { return linesRead_; }

private:
    std::string_view takeLine();
    std::string_view takeStatement();
    void split(std::string_view statement);

    std::string_view text_;
    size_t at_ = 0;
    size_t nextLineFeed_;
    int linesRead_;
    int line_ = 0;
    std::string joined_;
    std::string keyword_;
    std::string_view rest_;
    std::vector<std::string_view> words_;
};

/// The first offset from `from` on where a statement is sure to start, or the text's size.
size_t nextStatementStart(std::string_view text, size_t from);

/// Whether the word is a decimal number. A comma may stand for the point.
bool isNumber(std::string_view word);

/// The value of such a word, if a float can hold it.
std::optional<double> numberOf(std::string_view word);

/// Up to the first `#` that follows a space.
std::string_view withoutComment(std::string_view rest);

std::string_view withoutQuotes(std::string_view name);

/// A word for a message: short, and without control characters.
std::string printable(std::string_view word);

}  // namespace wavereel
