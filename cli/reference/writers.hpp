#pragma once

#include <string>
#include <string_view>

#include "grammar.hpp"

// Help and choices may hold any character. The names of commands and options must be plain words.

namespace wavereel {

/// In roff, with the macros of man(7).
std::string manualPage(const CommandGrammar& program, std::string_view version);

std::string bashCompletion(const CommandGrammar& program);
std::string zshCompletion(const CommandGrammar& program);
std::string fishCompletion(const CommandGrammar& program);

}  // namespace wavereel
