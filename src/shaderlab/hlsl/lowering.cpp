#include "shaderlab/hlsl/lowering.hpp"

#include <map>
#include <set>

#include "shaderlab/hlsl/types.hpp"

namespace wavereel::shaderlab {
namespace {

/// After the "InputPatch". It notes the patch's length under its name.
void lowerPatch(Cursor& in, Tokens& result, std::map<std::string, TokenSpan>& lengths) {
    in.expect("<");
    append(result, in.skipUntil(","));
    in.expect(",");
    const TokenSpan count = in.skipUntil(">");
    in.expect(">");
    const Token& name = in.expect(TokenKind::Name, "the patch's name");
    result.push_back(name);
    append(result, generated("[", name));
    append(result, count);
    append(result, generated("]", name));
    lengths[name.text] = count;
}

/// The function that stands for a method; empty if none does.
std::string_view functionFor(const Token& method, bool ofStream) {
    if (ofStream && method.is("Append")) return "wr_append";
    if (ofStream && method.is("RestartStrip")) return "wr_restart";
    if (method.is("GatherCmp") || method.is("GatherCmpRed")) return "wr_gatherCompared";
    return method.is("SampleCmp") || method.is("SampleCmpLevelZero") ? "wr_compare" : "";
}

}  // namespace

void lowerObjects(Tokens& tokens) {
    Tokens result;
    result.reserve(tokens.size());
    std::set<std::string> streams;
    std::map<std::string, TokenSpan> lengths;
    for (Cursor in(tokens); !in.done();) {
        const bool isField = !result.empty() && result.back().is(".");
        Token token = in.next();
        const bool isTemplate = token.isName() && in.peek().is("<");
        const bool callsMethod = token.isName() && !isField && in.peek().is(".") && in.peek(2).is("(");
        if (const std::string_view function = callsMethod ? functionFor(in.peek(1), streams.contains(token.text)) : "";
            !function.empty()) {
            append(result, generated(std::string(function) + "(", token));
            result.push_back(token);
            in.moveTo(in.position() + 3);
            if (!in.peek().is(")")) append(result, generated(",", token));
            continue;
        }
        if (!isField && in.peek().is(".") && in.peek(1).is("Length") && lengths.contains(token.text) &&
            lengths[token.text].size() == 1) {
            in.moveTo(in.position() + 2);
            token = lengths[token.text][0];
        }
        if (isTemplate && isStream({.name = token.text})) streams.insert(in.peek(3).text);
        if (isTemplate && token.is("Buffer") && in.peek(2).is(">")) token.text = "StructuredBuffer";
        if (token.is("SamplerComparisonState")) token.text = "SamplerState";
        result.push_back(token);
        if (isTemplate && (token.is("InputPatch") || token.is("OutputPatch"))) lowerPatch(in, result, lengths);
    }
    tokens = std::move(result);
}

}  // namespace wavereel::shaderlab
