#include <fmt/core.h>

#include "core/text.hpp"
#include "shaderlab/syntax.hpp"

namespace wavereel::shaderlab {
namespace {

using Value = StateSettings::Value;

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

Value parseNumberOrProperty(Cursor& in) {
    if (!in.accept("[")) return {parseNumber(in)};
    Value value{.property = in.expect(TokenKind::Name, "a property's name").text};
    in.expect("]");
    // The one setting that Unity itself supplies, to shaders for its UI.
    return value.property == "unity_GUIZTestMode" ? Value{static_cast<float>(Comparison::LessEqual)} : value;
}

Value parseUpTo(Cursor& in, size_t last, const Token& command) {
    const Token& start = in.peek();
    Value value = parseNumberOrProperty(in);
    if (value.number < 0 || value.number > static_cast<float>(last)) {
        failAt(start, fmt::format("{} takes 0 to {}, not {}", command.text, last, value.number));
    }
    return value;
}

Value parseChoice(Cursor& in, const Words& words, const Token& command) {
    if (!in.peek().isName()) return parseUpTo(in, words.size() - 1, command);
    const Token& word = in.next();
    std::string usual;
    for (size_t index = 0; index < words.size(); ++index) {
        if (isAmong(lowercase(word.text), lowercase(words[index]))) return {static_cast<float>(index)};
        usual += (index == 0 ? "" : ", ") + words[index].substr(0, words[index].find(' '));
    }
    failAt(word, fmt::format("\"{}\" is not supported by {}, which takes {}", word.text, command.text, usual));
}

void parseBlend(const Token& command, Cursor& in, StateSettings& settings) {
    Value source{1};
    Value destination{0};
    if (isWord(in.peek(), "off")) {
        in.next();
    } else {
        source = parseChoice(in, factorWords, command);
        destination = parseChoice(in, factorWords, command);
    }
    settings.set(Setting::SrcColor, source);
    settings.set(Setting::DstColor, destination);
    if (in.accept(",")) {
        source = parseChoice(in, factorWords, command);
        destination = parseChoice(in, factorWords, command);
    }
    settings.set(Setting::SrcAlpha, source);
    settings.set(Setting::DstAlpha, destination);
}

void parseBlendOp(const Token& command, Cursor& in, StateSettings& settings) {
    const Value color = parseChoice(in, blendOpWords, command);
    settings.set(Setting::ColorOp, color);
    settings.set(Setting::AlphaOp, in.accept(",") ? parseChoice(in, blendOpWords, command) : color);
}

Value parseColorMask(const Token& command, Cursor& in) {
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
    return {static_cast<float>(mask)};
}

void parseStencilCommand(Cursor& in, StateSettings& settings) {
    struct FaceCommand {
        std::string name;
        Setting front;
        Setting back;
    };
    static const FaceCommand faceCommands[] = {{"comp", Setting::CompFront, Setting::CompBack},
                                               {"pass", Setting::PassFront, Setting::PassBack},
                                               {"fail", Setting::FailFront, Setting::FailBack},
                                               {"zfail", Setting::ZFailFront, Setting::ZFailBack}};

    const Token& command = in.expect(TokenKind::Name, "a stencil command or \"}\"");
    const std::string name = lowercase(command.text);
    if (name == "ref") return settings.set(Setting::StencilRef, parseUpTo(in, 255, command));
    if (name == "readmask") return settings.set(Setting::ReadMask, parseUpTo(in, 255, command));
    if (name == "writemask") return settings.set(Setting::WriteMask, parseUpTo(in, 255, command));
    for (const FaceCommand& face : faceCommands) {
        const bool front = name == face.name || name == face.name + "front";
        const bool back = name == face.name || name == face.name + "back";
        if (!front && !back) continue;
        const Value value = parseChoice(in, face.name == "comp" ? comparisonWords : stencilOpWords, command);
        if (front) settings.set(face.front, value);
        if (back) settings.set(face.back, value);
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
        settings.set(Setting::Cull, parseChoice(in, cullWords, command));
    } else if (name == "zwrite") {
        settings.set(Setting::ZWrite, parseChoice(in, switchWords, command));
    } else if (name == "ztest") {
        const bool off = isWord(in.peek(), "off");
        const Value test = parseChoice(in, comparisonWords, command);
        settings.set(Setting::ZTest, off ? Value{static_cast<float>(Comparison::Always)} : test);
    } else if (name == "alphatomask") {
        settings.set(Setting::AlphaToMask, parseChoice(in, switchWords, command));
    } else if (name == "offset") {
        settings.set(Setting::OffsetFactor, parseNumberOrProperty(in));
        in.expect(",");
        settings.set(Setting::OffsetUnits, parseNumberOrProperty(in));
    } else if (name == "colormask") {
        const Value mask = parseColorMask(command, in);
        target().set(Setting::ColorMask, mask);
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
