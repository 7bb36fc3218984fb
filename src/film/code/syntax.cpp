#include "film/code/syntax.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace wavereel {
namespace {

constexpr std::string_view codeKeywords =
    "if else for while do switch case default break continue return discard struct class enum namespace using typedef "
    "const static inline uniform in out inout layout public private protected override virtual new this auto var "
    "true false null nullptr "
    "Shader Properties SubShader Pass Tags Name LOD Cull ZWrite ZTest ZClip Blend BlendOp ColorMask Offset Stencil "
    "AlphaToMask GrabPass UsePass FallBack Fallback Category CGPROGRAM CGINCLUDE ENDCG HLSLPROGRAM HLSLINCLUDE "
    "ENDHLSL";
constexpr std::string_view scriptKeywords =
    "if then elif else fi for while do done case esac in def class return import from as with try except raise "
    "lambda and or not is pass break continue True False None true false";
constexpr std::string_view codeTypes =  // Also with sizes after them: float4x4, vec3.
    "void bool int uint float half fixed double char string vec ivec uvec mat sampler sampler2D sampler3D samplerCUBE "
    "Texture2D SamplerState Float Int Range Color Vector";

bool isCapital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

size_t stringEnd(std::string_view text) {
    for (size_t index = 1; index < text.size(); index += text[index] == '\\' ? 2 : 1) {
        if (text[index] == text.front()) return index + 1;
    }
    return text.size();
}

SyntaxRole roleOfName(std::string_view word, std::string_view after) {
    const auto fitsMacro = [](char letter) { return isCapital(letter) || isDigit(letter) || letter == '_'; };
    if (word.size() > 1 && word[0] == '_' && isCapital(word[1])) return SyntaxRole::Property;
    if (word.size() > 2 && std::ranges::all_of(word, fitsMacro)) return SyntaxRole::Macro;
    return trimmed(after).starts_with('(') ? SyntaxRole::Function : SyntaxRole::Plain;
}

}  // namespace

size_t wordEnd(std::string_view text, size_t start, bool withPoints) {
    while (start < text.size() && (isWordCharacter(text[start]) || (withPoints && text[start] == '.'))) ++start;
    return start;
}

SyntaxScanner::SyntaxScanner(const std::filesystem::path& file) {
    const std::string extension = lowercase(file.extension().string());
    if (isAmong(extension, ".py .sh .bash .cmake .yml .yaml .toml .obj .mtl")) language_ = Language::Script;
    if (isAmong(extension, ".txt .md .log .csv .srt .vtt")) language_ = Language::Prose;
}

std::vector<SyntaxToken> SyntaxScanner::scanLine(std::string_view line) {
    std::vector<SyntaxToken> tokens;
    while (!line.empty()) {
        const Cut cut = cutToken(line);
        if (tokens.empty() || tokens.back().role != cut.role) tokens.push_back({"", cut.role});
        tokens.back().text += line.substr(0, cut.length);
        line.remove_prefix(cut.length);
    }
    return tokens;
}

SyntaxScanner::Cut SyntaxScanner::cutToken(std::string_view rest) {
    const bool script = language_ == Language::Script;
    if (language_ == Language::Prose) return {rest.size()};
    if (inComment_) return cutBlockComment(rest, 0);
    if (rest.starts_with(script ? "#" : "//")) return {rest.size(), SyntaxRole::Comment};
    if (!script && rest.starts_with("/*")) return cutBlockComment(rest, 2);
    if (rest.front() == '#') return {wordEnd(rest, 1), SyntaxRole::Keyword};
    if (rest.front() == '"' || rest.front() == '\'') return {stringEnd(rest), SyntaxRole::String};
    if (isDigit(rest.front())) return {wordEnd(rest, 0, true), SyntaxRole::Number};
    if (!isWordCharacter(rest.front())) return {};

    const std::string_view word = rest.substr(0, wordEnd(rest, 0));
    const size_t digit = word.find_first_of("1234");
    const bool sized =
        digit != std::string_view::npos && word.find_first_not_of("1234x", digit) == std::string_view::npos;
    if (isAmong(word, script ? scriptKeywords : codeKeywords)) return {word.size(), SyntaxRole::Keyword};
    if (!script && isAmong(sized ? word.substr(0, digit) : word, codeTypes)) return {word.size(), SyntaxRole::Type};
    return {word.size(), roleOfName(word, rest.substr(word.size()))};
}

SyntaxScanner::Cut SyntaxScanner::cutBlockComment(std::string_view rest, size_t start) {
    const size_t close = rest.find("*/", start);
    inComment_ = close == std::string_view::npos;
    return {inComment_ ? rest.size() : close + 2, SyntaxRole::Comment};
}

}  // namespace wavereel
