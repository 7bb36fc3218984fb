#pragma once

#include <string>
#include <string_view>
#include <vector>

// Encodings, and what ICU knows of characters.

namespace wavereel {

constexpr char32_t leftToRightMark = 0x200E;
constexpr char32_t rightToLeftMark = 0x200F;

/// A text file's bytes as UTF-8 without a byte-order mark. `encoding` is a name that iconv knows; when it is empty the
/// bytes are UTF-8, unless their mark says UTF-16. Throws InputError, located in `file`, at the first that do not fit.
std::string decodeTextFile(std::string_view bytes, const std::string& encoding, const std::string& file);

/// Throws InputError if the text is not UTF-8.
std::u32string toCodePoints(std::string_view utf8);

void appendUtf8(std::string& text, char32_t character);

/// Joiners, direction marks and the like, which no font needs to have.
bool isInvisible(char32_t character);

/// It takes two columns in a font of one width.
bool isWide(char32_t character);

/// Of the Chinese, Japanese and Korean scripts, or their punctuation.
bool isEastAsian(char32_t character);

/// Whether a grapheme is an emoji, and if so, whether it asks to be a picture or, as "©" does, to be text.
enum class EmojiStyle { None, Text, Picture };
EmojiStyle emojiStyleOf(std::u32string_view grapheme);

/// Whether its first letter is of a script that runs from right to left, which Unicode takes for the whole paragraph's
/// way.
bool startsRightToLeft(std::u32string_view text);

/// The text in the pieces that a reader takes for one character each: a letter with its accents, for one.
std::vector<std::u32string_view> graphemesOf(std::u32string_view text);

/// For each character, whether a line may start with it. The rules are Unicode's, but Korean words stay whole.
std::vector<bool> lineStartsIn(std::u32string_view text);

}  // namespace wavereel
