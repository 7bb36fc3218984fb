#include <fmt/format.h>

#include "core/text.hpp"
#include "shaderlab/syntax/syntax.hpp"

namespace wavereel::shaderlab {
namespace {

/// The words for 0, 1, 2 and so on. Each entry is a space-separated list of spellings, the usual one first.
using Words = std::vector<std::string>;

const Words switchWords = {"Off False", "On True"};
const Words cullWords = {"Off False", "Front", "Back On True"};
const Words comparisonWords = {"Off Disabled False", "Never",  "Less",  "Equal", "LEqual On True", "Greater",
                               "NotEqual",           "GEqual", "Always"};
const Words blendOpWords = {"Add", "Sub", "RevSub", "Min", "Max"};
const Words stencilOpWords = {"Keep", "Zero", "Replace", "IncrSat", "DecrSat", "Invert", "IncrWrap", "DecrWrap"};
const Words factorWords = {"Zero",
                           "One",
                           "DstColor",
                           "SrcColor",
                           "OneMinusDstColor",
                           "SrcAlpha",
                           "OneMinusSrcColor",
                           "DstAlpha",
                           "OneMinusDstAlpha",
                           "SrcAlphaSaturate",
                           "OneMinusSrcAlpha"};

Setting parseNumberOrProperty(Cursor& in) {
    if (!in.accept("[")) return parseNumber(in);
    Setting value = 0;
    value.property = in.expect(TokenKind::Name, "a property's name").text;
    in.expect("]");
    // The one setting that Unity itself supplies, to shaders for its UI.
    return value.property == "unity_GUIZTestMode" ? Comparison::LessEqual : value;
}

Setting parseUpTo(Cursor& in, size_t last, const Token& command) {
    const Token& start = in.peek();
    Setting value = parseNumberOrProperty(in);
    if (value.number < 0 || value.number > static_cast<float>(last)) {
        failAt(start, fmt::format("{} takes 0 to {}, not {}", command.text, last, value.number));
    }
    return value;
}

Setting parseChoice(Cursor& in, const Words& words, const Token& command) {
    if (!in.peek().isName()) return parseUpTo(in, words.size() - 1, command);
    const Token& word = in.next();
    std::string usual;
    for (size_t index = 0; index < words.size(); ++index) {
        if (isAmong(lowercase(word.text), lowercase(words[index]))) return index;
        usual += (index == 0 ? "" : ", ") + words[index].substr(0, words[index].find(' '));
    }
    failAt(word, fmt::format("\"{}\" is not supported by {}, which takes {}", word.text, command.text, usual));
}

void parseBlend(const Token& command, Cursor& in, StateSettings& settings) {
    const bool off = isWord(in.peek(), "off");
    if (off) in.next();
    settings.color.source = off ? BlendFactor::One : parseChoice(in, factorWords, command);
    settings.color.destination = off ? BlendFactor::Zero : parseChoice(in, factorWords, command);
    const bool apart = in.accept(",");
    settings.alpha.source = apart ? parseChoice(in, factorWords, command) : settings.color.source;
    settings.alpha.destination = apart ? parseChoice(in, factorWords, command) : settings.color.destination;
}

void parseBlendOp(const Token& command, Cursor& in, StateSettings& settings) {
    settings.color.op = parseChoice(in, blendOpWords, command);
    settings.alpha.op = in.accept(",") ? parseChoice(in, blendOpWords, command) : settings.color.op;
}

Setting parseColorMask(const Token& command, Cursor& in) {
    if (!in.peek().isName()) return parseUpTo(in, 255, command);
    const Token& word = in.next();
    int mask = 0;
    for (const char channel : lowercase(word.text)) {
        const size_t bit = std::string_view("abgr").find(channel);
        if (bit == std::string_view::npos) {
            failAt(word, fmt::format("ColorMask takes 0 or letters from RGBA, not \"{}\"", word.text));
        }
        mask |= 1 << bit;
    }
    return mask;
}

void parseStencilCommand(Cursor& in, StateSettings& settings) {
    using Face = StateSettings::StencilFace;
    const std::pair<std::string, Setting*> numbers[] = {{"ref", &settings.stencilReference},
                                                        {"readmask", &settings.stencilReadMask},
                                                        {"writemask", &settings.stencilWriteMask}};
    const std::pair<std::string, Setting Face::*> faceCommands[] = {
        {"comp", &Face::comparison}, {"pass", &Face::pass}, {"fail", &Face::fail}, {"zfail", &Face::depthFail}};
    const Token& command = in.expect(TokenKind::Name, "a stencil command or \"}\"");
    const std::string name = lowercase(command.text);
    for (const auto& [word, setting] : numbers) {
        if (name != word) continue;
        *setting = parseUpTo(in, 255, command);
        return;
    }
    for (const auto& [word, member] : faceCommands) {
        const bool front = name == word || name == word + "front";
        const bool back = name == word || name == word + "back";
        if (!front && !back) continue;
        const Setting value = parseChoice(in, word == "comp" ? comparisonWords : stencilOpWords, command);
        if (front) settings.front.*member = value;
        if (back) settings.back.*member = value;
        return;
    }
    const Words known = {"Ref", "ReadMask", "WriteMask", "Comp", "Pass", "Fail", "ZFail"};
    failAt(command,
           fmt::format("there is no stencil command \"{}\"{}", command.text, closestHint(command.text, known)));
}

}  // namespace

bool parseStateCommand(const Token& command, Cursor& in, StateSettings& settings) {
    const std::string name = lowercase(command.text);
    // "Blend 1 One One" and "ColorMask RGB 1" are for further render targets, which forward rendering lacks.
    StateSettings otherTarget;
    const auto target = [&]() -> StateSettings& {
        return in.peek().kind == TokenKind::Number && parseNumber(in) != 0 ? otherTarget : settings;
    };
    if (name == "cull") {
        settings.cull = parseChoice(in, cullWords, command);
    } else if (name == "zwrite") {
        settings.depthWrite = parseChoice(in, switchWords, command);
    } else if (name == "ztest") {
        const bool off = isWord(in.peek(), "off");
        const Setting test = parseChoice(in, comparisonWords, command);
        settings.depthTest = off ? Comparison::Always : test;
    } else if (name == "alphatomask") {
        settings.alphaToCoverage = parseChoice(in, switchWords, command);
    } else if (name == "offset") {
        settings.offsetFactor = parseNumberOrProperty(in);
        in.expect(",");
        settings.offsetUnits = parseNumberOrProperty(in);
    } else if (name == "colormask") {
        const Setting mask = parseColorMask(command, in);
        target().colorMask = mask;
    } else if (name == "blend") {
        parseBlend(command, in, target());
    } else if (name == "blendop") {
        parseBlendOp(command, in, target());
    } else if (name == "stencil") {
        in.expect("{");
        while (!in.accept("}")) parseStencilCommand(in, settings);
    } else {
        return false;
    }
    return true;
}

}  // namespace wavereel::shaderlab
