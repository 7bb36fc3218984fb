#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "media/text/font.hpp"

namespace wavereel {

enum class Typeface { Regular, Medium, Bold, Italic, BoldItalic, Code };

/// Whose forms of the Chinese characters to draw.
enum class HanForms { Chinese, Japanese, Korean };

/// By an ISO 639-2 code where it tells, else by the kana or hangul in the text.
HanForms hanFormsFor(std::string_view language, std::u32string_view text);

/// Chooses a font for each character: from those given here, and then from a fixed list of files, each read when a
/// character first needs it. Other fonts on the machine never matter. Any thread may use it.
struct FontSet {
    std::shared_ptr<const Font> text;   ///< Null for the default, as are the next three.
    std::shared_ptr<const Font> title;  ///< For the bold typefaces.
    std::shared_ptr<const Font> code;
    std::shared_ptr<const Font> math;
    std::vector<std::shared_ptr<const Font>> extra;

    /// Null if no font has it. Throws MachineError, naming the package, if a default font is not installed.
    const Font* find(char32_t character, Typeface typeface, HanForms forms) const;

    /// As `find`, but throws an InputError that names the character.
    const Font& require(char32_t character, Typeface typeface, HanForms forms) const;

    /// As `Font::picturesOf`; empty if the grapheme is to be drawn as letters. Throws as `find` does.
    std::vector<std::string> picturesOf(std::u32string_view grapheme, Typeface typeface, HanForms forms) const;

    /// The one for formulas. Throws as `find` does.
    const Font& forMath() const;

    /// Those given here for text.
    std::vector<const Font*> own() const;
};

}  // namespace wavereel
