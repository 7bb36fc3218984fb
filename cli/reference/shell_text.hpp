#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grammar.hpp"

// What the writers of completions share.

namespace wavereel {

/// On one line, with a backslash before each backslash and each of `special`.
std::string backslashed(std::string_view text, std::string_view special);

/// As one word of bash or zsh.
std::string shellWord(std::string_view text);

/// Each as one word of any of the three shells, with spaces between them.
std::string shellWords(const std::vector<std::string>& words);

/// What can be offered where no option is being given: the commands, and what any positional argument takes.
ValueChoices positionalChoices(const CommandGrammar& command);

}  // namespace wavereel
