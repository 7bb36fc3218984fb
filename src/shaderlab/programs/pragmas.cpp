#include "shaderlab/programs/pragmas.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace wavereel::shaderlab {
namespace {

KeywordSet readKeywordSet(Cursor& in, bool feature) {
    KeywordSet set;
    while (!in.done()) {
        const Token& word = in.next();
        if (word.isName()) set.push_back(word.text.find_first_not_of('_') == std::string::npos ? "" : word.text);
    }
    if (set.empty() || (feature && set.size() == 1)) set.insert(set.begin(), "");
    return set;
}

SurfaceOptions readSurface(Cursor& in) {
    SurfaceOptions options{in.expect(TokenKind::Name, "the surface function's name"),
                           in.expect(TokenKind::Name, "a lighting model, such as Lambert")};
    while (!in.done()) {
        Token setting = in.next();
        if (in.accept(":")) setting.text += ":" + in.next().text;
        options.settings.push_back(std::move(setting));
    }
    return options;
}

void readPragma(Cursor in, Pragmas& pragmas) {
    const std::string& name = in.next().text;
    if (const auto* stage = std::ranges::find(stageNames, name); stage != stageNames.end()) {
        pragmas.functions[static_cast<StageKind>(stage - stageNames.begin())] =
            in.expect(TokenKind::Name, fmt::format("the {} function's name", name));
    } else if (name == "surface") {
        pragmas.surface = readSurface(in);
    } else if (const std::vector<KeywordSet> sets = shortcutKeywords(name); !sets.empty()) {
        pragmas.keywordSets.insert(pragmas.keywordSets.end(), sets.begin(), sets.end());
    } else if (name.starts_with("shader_feature") || name.starts_with("multi_compile") ||
               name.starts_with("dynamic_branch")) {
        pragmas.keywordSets.push_back(readKeywordSet(in, !name.starts_with("multi_compile")));
    }
}

}  // namespace

bool SurfaceOptions::has(std::string_view setting) const {
    return std::ranges::any_of(settings, [&](const Token& token) { return token.is(setting); });
}

std::string SurfaceOptions::valueOf(std::string_view name) const {
    for (const Token& token : settings) {
        if (token.text.starts_with(std::string(name) + ":")) return token.text.substr(name.size() + 1);
    }
    return {};
}

void readPragmas(TokenSpan program, Pragmas& pragmas) {
    for (size_t at = 0, end = 0; at < program.size(); at = end) {
        end = endOfLine(program, at);
        if (end - at > 2 && program[at].is("#") && program[at + 1].is("pragma")) {
            readPragma(Cursor(program.subspan(at + 2, end - at - 2)), pragmas);
        }
    }
}

std::set<std::string> chooseKeywords(const std::vector<KeywordSet>& sets, const std::set<std::string>& enabled) {
    std::set<std::string> chosen;
    for (const KeywordSet& set : sets) {
        const auto on =
            std::ranges::find_if(set, [&](const std::string& keyword) { return enabled.contains(keyword); });
        chosen.insert(on != set.end() ? *on : set.front());
    }
    chosen.erase("");
    return chosen;
}

std::vector<KeywordSet> shortcutKeywords(std::string_view pragma) {
    const KeywordSet lights = {"POINT", "DIRECTIONAL", "SPOT"};
    if (isAmong(pragma, "multi_compile_fwdbase multi_compile_fwdbasealpha")) {
        return {{"DIRECTIONAL"}, {"LIGHTMAP_OFF", "LIGHTMAP_ON"}, {"", "LIGHTPROBE_SH"}, {"", "SHADOWS_SCREEN"}};
    }
    if (pragma == "multi_compile_fwdadd") return {lights};
    if (pragma == "multi_compile_fwdadd_fullshadows") {
        return {lights, {"", "SHADOWS_SCREEN", "SHADOWS_DEPTH", "SHADOWS_CUBE"}};
    }
    if (pragma == "multi_compile_shadowcaster") return {{"SHADOWS_DEPTH"}};
    if (pragma == "multi_compile_fog") return {{"", "FOG_LINEAR", "FOG_EXP", "FOG_EXP2"}};
    return {};
}

}  // namespace wavereel::shaderlab
