#include "shaderlab/syntax/syntax.hpp"

#include <charconv>

#include <fmt/format.h>

#include "core/text.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr size_t maxPasses = 256;

/// What a Category or SubShader hands down to the passes inside it.
struct Inherited {
    Tags tags;
    StateSettings settings;
    std::vector<TokenSpan> fixedFunction;
};

/// A CGINCLUDE block. It serves every program between the braces that hold it, also those written before it.
struct SharedText {
    TokenSpan tokens;
    bool hlsl = false;
    size_t first = 0;  ///< The range of the file's tokens that it serves.
    size_t last = 0;
};

class ShaderParser {
public:
    explicit ShaderParser(const SourceFile& file) : file_(file), in_(file.tokens) {}

    ShaderSyntax run() {
        if (in_.done()) throw InputError({file_.name}, "this file holds no shader");
        if (!isWord(in_.peek(), "shader")) in_.expected("\"Shader\"");
        in_.next();
        shader_.name = in_.expect(TokenKind::String, "the shader's name in quotes").text;
        findSharedText();
        parseGroup({});
        return std::move(shader_);
    }

private:
    /// Takes the text up to ENDCG, after `opening`.
    static TokenSpan takeProgram(const Token& opening, Cursor& in) {
        const size_t start = in.position();
        while (!in.peek().is("ENDCG") && !in.peek().is("ENDHLSL") && !in.peek().is("ENDGLSL")) {
            if (in.done()) failAt(opening, fmt::format("this {} never ends", opening.text));
            in.next();
        }
        const TokenSpan tokens = in.since(start);
        in.next();
        return tokens;
    }

    static bool opensShared(const Token& token) { return token.is("CGINCLUDE") || token.is("HLSLINCLUDE"); }
    static bool opensProgram(const Token& token) { return token.is("CGPROGRAM") || token.is("HLSLPROGRAM"); }

    void findSharedText() {
        std::vector<size_t> braces;
        for (Cursor in(file_.tokens); !in.done();) {
            const Token& token = in.next();
            if (token.is("{")) braces.push_back(in.position());
            if (token.is("}") && !braces.empty()) {
                for (SharedText& text : shared_) {
                    if (text.first == braces.back()) text.last = in.position();
                }
                braces.pop_back();
            }
            if (opensProgram(token)) takeProgram(token, in);
            if (opensShared(token) && !braces.empty()) {
                if (shared_.size() == maxPasses) failAt(token, "there are too many of these blocks");
                shared_.push_back(
                    {takeProgram(token, in), token.is("HLSLINCLUDE"), braces.back(), file_.tokens.size()});
            }
        }
    }

    ProgramSyntax parseProgram(const Token& opening) {
        ProgramSyntax program{opening};
        const auto add = [&](TokenSpan tokens) {
            append(program.tokens, tokens);
            if (!tokens.empty()) program.tokens[program.tokens.size() - tokens.size()].startsLine = true;
        };
        for (const SharedText& text : shared_) {
            const bool serves = text.first <= in_.position() && in_.position() < text.last;
            if (serves && text.hlsl == opening.is("HLSLPROGRAM")) add(text.tokens);
        }
        add(takeProgram(opening, in_));
        return program;
    }

    /// The braces of the Shader or of a Category.
    void parseGroup(Inherited inherited) {
        const Nesting nesting(depth_, in_.peek());
        in_.expect("{");
        while (!in_.accept("}")) {
            const Token& word = in_.expect(TokenKind::Name, "a command or \"}\"");
            if (isWord(word, "properties")) {
                shader_.properties = parseProperties(in_);
            } else if (isWord(word, "subshader")) {
                parseSubShader(word, inherited);
            } else if (isWord(word, "category")) {
                parseGroup(inherited);
            } else if (isWord(word, "fallback")) {
                if (in_.peek().kind == TokenKind::String) shader_.fallback = in_.peek();
                in_.next();
            } else if (isAmong(lowercase(word.text), "customeditor customeditorforrenderpipeline dependency")) {
                while (in_.peek().kind == TokenKind::String || in_.peek().is("=")) in_.next();
            } else {
                parseCommand(word, inherited);
            }
        }
    }

    void parseSubShader(const Token& opening, Inherited inherited) {
        SubShaderSyntax subShader{opening};
        in_.expect("{");
        while (!in_.accept("}")) {
            const Token& word = in_.expect(TokenKind::Name, "a command or \"}\"");
            PassSyntax pass{.opening = word, .settings = inherited.settings};
            if (isWord(word, "pass") || isWord(word, "grabpass")) {
                pass.form = isWord(word, "pass") ? PassSyntax::Form::Pass : PassSyntax::Form::Grab;
                parsePass(pass, inherited);
            } else if (isWord(word, "usepass")) {
                pass.form = PassSyntax::Form::Use;
                pass.name = in_.expect(TokenKind::String, "a pass's name in quotes").text;
            } else if (opensProgram(word)) {
                pass.form = PassSyntax::Form::Surface;
                pass.program = parseProgram(word);
            } else {
                parseCommand(word, inherited);
                continue;
            }
            if (++passes_ > maxPasses) failAt(word, fmt::format("a shader may have at most {} passes", maxPasses));
            subShader.passes.push_back(std::move(pass));
        }
        subShader.tags = std::move(inherited.tags);
        shader_.subShaders.push_back(std::move(subShader));
    }

    void parsePass(PassSyntax& pass, Inherited inherited) {
        in_.expect("{");
        while (!in_.accept("}")) {
            if (pass.form == PassSyntax::Form::Grab && in_.peek().kind == TokenKind::String) {
                pass.name = in_.next().text;
                continue;
            }
            const Token& word = in_.expect(TokenKind::Name, "a command or \"}\"");
            if (opensProgram(word)) {
                if (pass.program) failAt(word, "a pass has only one program");
                pass.program = parseProgram(word);
            } else if (isWord(word, "name") && pass.form == PassSyntax::Form::Pass) {
                pass.name = in_.expect(TokenKind::String, "the pass's name in quotes").text;
            } else {
                parseCommand(word, inherited);
            }
        }
        pass.tags = std::move(inherited.tags);
        pass.settings = std::move(inherited.settings);
        pass.fixedFunction = std::move(inherited.fixedFunction);
    }

    void parseTags(Tags& tags) {
        in_.expect("{");
        while (!in_.accept("}")) {
            const std::string name = lowercase(in_.expect(TokenKind::String, "a tag's name in quotes").text);
            in_.expect("=");
            tags[name] = lowercase(trimmed(in_.expect(TokenKind::String, "a tag's value in quotes").text));
            while (in_.accept(",") || in_.accept(";")) continue;
        }
    }

    /// A word or a number, then anything in brackets.
    void skipOperand() {
        in_.accept("-");
        if (in_.peek().isName() || in_.peek().kind == TokenKind::Number) in_.next();
        while (in_.peek().is("[") || in_.peek().is("(") || in_.peek().is("{")) in_.skipBrackets();
    }

    /// The commands that may stand at any level.
    void parseCommand(const Token& word, Inherited& inherited) {
        const std::string command = lowercase(word.text);
        if (opensShared(word)) {
            takeProgram(word, in_);
        } else if (word.is("GLSLPROGRAM") || word.is("GLSLINCLUDE")) {
            failAt(word, fmt::format("{} is not supported; write the program in Cg or HLSL", word.text));
        } else if (command == "tags") {
            parseTags(inherited.tags);
        } else if (command == "name") {
            in_.expect(TokenKind::String, "a name in quotes");
        } else if (isAmong(command, "lod zclip conservative packagerequirements")) {
            skipOperand();
        } else if (isAmong(command,
                           "lighting material settexture color colormaterial separatespecular alphatest fog "
                           "bindchannels")) {
            const size_t start = in_.position() - 1;
            skipOperand();
            if (command == "alphatest") in_.accept("-");
            if (command == "alphatest" && in_.peek().kind == TokenKind::Number) in_.next();
            inherited.fixedFunction.push_back(in_.since(start));
        } else if (!parseStateCommand(word, in_, inherited.settings)) {
            const std::vector<std::string> known = {"Properties", "SubShader", "Pass",      "GrabPass", "UsePass",
                                                    "FallBack",   "Tags",      "CGPROGRAM", "Blend",    "BlendOp",
                                                    "Cull",       "ZWrite",    "ZTest",     "Offset",   "ColorMask",
                                                    "Stencil",    "Name",      "LOD",       "Category", "CGINCLUDE"};
            const std::string hint = closestHint(word.text, known);
            const bool misplaced = lowercase(closestName(word.text, known)) == command;
            failAt(word, misplaced ? fmt::format("\"{}\" cannot stand here; is a brace missing?", word.text)
                                   : fmt::format("there is no command \"{}\"{}", word.text, hint));
        }
        in_.accept(";");
    }

    const SourceFile& file_;
    Cursor in_;
    ShaderSyntax shader_;
    std::vector<SharedText> shared_;
    size_t passes_ = 0;
    int depth_ = 0;
};

}  // namespace

ShaderSyntax parseSyntax(const SourceFile& file) {
    return ShaderParser(file).run();
}

bool isWord(const Token& token, std::string_view word) {
    return token.isName() && lowercase(token.text) == word;
}

float parseNumber(Cursor& in) {
    const bool negative = in.accept("-");
    if (!negative) in.accept("+");
    const Token& token = in.expect(TokenKind::Number, "a number");
    float value = 0;
    if (std::from_chars(token.text.data(), token.text.data() + token.text.size(), value).ec != std::errc()) {
        failAt(token, fmt::format("the number {} is out of range", token.text));
    }
    return negative ? -value : value;
}

}  // namespace wavereel::shaderlab
