#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace wavereel {

enum class SyntaxRole { Plain, Keyword, Type, Number, String, Comment, Function, Macro, Property };

struct SyntaxToken {
    std::string text;
    SyntaxRole role = SyntaxRole::Plain;

    bool operator==(const SyntaxToken&) const = default;
};

/// Where the letters, digits and underscores from `start` on end.
size_t wordEnd(std::string_view text, size_t start, bool withPoints = false);

/// Cuts the lines of a source file into tokens, in order. It knows the family of C (ShaderLab, HLSL, GLSL, C#, JSON)
/// and scripts whose comments begin with `#`; prose stays plain. Neighbouring tokens differ in role.
class SyntaxScanner {
public:
    /// The extension picks the language.
    explicit SyntaxScanner(const std::filesystem::path& file);

    std::vector<SyntaxToken> scanLine(std::string_view line);

private:
    enum class Language { C, Script, Prose };

    struct Cut {
        size_t length = 1;
        SyntaxRole role = SyntaxRole::Plain;
    };

    Cut cutToken(std::string_view rest);
    Cut cutBlockComment(std::string_view rest, size_t start);

    Language language_ = Language::C;
    bool inComment_ = false;
};

}  // namespace wavereel
