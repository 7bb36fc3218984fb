#pragma once

#include "shaderlab/shader.hpp"
#include "shaderlab/text/tokens.hpp"

// A ShaderLab file as it is written: nothing borrowed yet, and programs still as tokens.

namespace wavereel::shaderlab {

using Tags = std::map<std::string, std::string>;

struct ProgramSyntax {
    Token opening;  ///< CGPROGRAM or HLSLPROGRAM.
    Tokens tokens;  ///< With the CGINCLUDE blocks that apply to it first.
};

struct PassSyntax {
    enum class Form { Pass, Surface, Grab, Use };

    Form form = Form::Pass;
    Token opening;
    std::string name;  ///< Its `Name`; a GrabPass's texture; what a UsePass names.
    Tags tags;
    StateSettings settings;
    std::optional<ProgramSyntax> program;
    std::vector<TokenSpan> fixedFunction;  ///< The commands that only a pass without a program obeys.
};

struct SubShaderSyntax {
    Token opening;
    Tags tags;
    std::vector<PassSyntax> passes;
};

struct ShaderSyntax {
    std::string name;
    std::vector<Property> properties;
    std::vector<SubShaderSyntax> subShaders;
    std::optional<Token> fallback;
};

/// Throws InputError.
ShaderSyntax parseSyntax(const SourceFile& file);

/// Reads the braces after "Properties".
std::vector<Property> parseProperties(Cursor& in);

/// Reads one render-state command, if `command` (just taken from `in`) starts one.
bool parseStateCommand(const Token& command, Cursor& in, StateSettings& settings);

/// ShaderLab's words match in any letter case; `word` is in lower case.
bool isWord(const Token& token, std::string_view word);

/// A number with an optional sign.
float parseNumber(Cursor& in);

}  // namespace wavereel::shaderlab
