#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/description/math_tree.hpp"

// TeX's names for characters, functions and spaces, and Unicode's mathematical alphabets.

namespace wavereel {

/// `Usual` is TeX's own mix: italic, but for digits and Greek capitals.
enum class MathAlphabet { Usual, Upright, Italic, Bold, BoldItalic, Sans, Mono, Blackboard, Script, Fraktur };

/// A letter's or a digit's form in an alphabet; the character itself if it has none.
char32_t inAlphabet(char32_t character, MathAlphabet alphabet);

/// The node of a command that takes no argument, such as "alpha", "sin" or "quad".
std::optional<MathNode> texSymbolNamed(std::string_view name);

/// The node of a character that is typed as it is.
MathNode texSymbolOf(char32_t character);

/// All that `texSymbolNamed` knows.
std::vector<std::string> texSymbolNames();

/// Whether a symbol may follow `\left`.
bool isTexDelimiter(const MathNode& symbol);

}  // namespace wavereel
