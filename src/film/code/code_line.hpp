#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "film/code/syntax.hpp"

// A line of code as the words that wrap and move, in columns of a font of one width.

namespace wavereel {

/// A name, a number or a sign; or the room for a live value, which has no text.
struct CodeWord {
    std::string text;
    SyntaxRole role = SyntaxRole::Plain;
    int space = 0;  ///< The columns before it.
    int columns = 0;
    int value = -1;  ///< Of the panel's `values`, for such room.

    bool isProse() const { return role == SyntaxRole::Comment || role == SyntaxRole::String; }
};

struct CodeLine {
    int number = 0;  ///< In its file, from 1; 0 for what stands for lines that are left out.
    int indent = 0;
    std::vector<CodeWord> words;
    int before = -1;     ///< Its index in the step before; -1 if it was not shown.
    bool isNew = false;  ///< The file of the step before had nothing like it.

    int columns() const;
};

CodeLine lineOfTokens(std::span<const SyntaxToken> tokens);

/// Words from `first` up to `end`.
struct WordRange {
    int first = 0;
    int end = 0;
};

/// The first whole words that spell a text, whatever spaces either has. Those in comments and strings count only with
/// `inProse`, and then last.
std::optional<WordRange> findWords(const CodeLine& line, std::string_view text, bool inProse);

/// One row of a wrapped line: the words from `first` up to `end`.
struct WrappedRow {
    int indent = 0;
    int first = 0;
    int end = 0;
};

/// The least that `fittedTo` and `wrapLine` work with.
constexpr int fewestCodeColumns = 16;

/// The line with its indentation, spaces and words made short enough for `wrapLine`.
CodeLine fittedTo(CodeLine line, int columns);

/// Breaks a fitted line into one or more rows of at most `columns`, where that reads best: outside brackets, after a
/// comma and before an operator. Rows after the first are indented further.
std::vector<WrappedRow> wrapLine(const CodeLine& line, int columns);

}  // namespace wavereel
