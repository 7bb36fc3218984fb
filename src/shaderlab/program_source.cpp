#include "shaderlab/program_source.hpp"

#include <algorithm>

#include "shaderlab/spirv/stage_cache.hpp"
#include "shaderlab/surface.hpp"
#include "shaderlab/text/preprocessor.hpp"

namespace wavereel::shaderlab {

ProgramSource::ProgramSource(std::shared_ptr<const Sources> sources, ProgramSyntax text, Pragmas pragmas, PassKind kind)
    : sources_(std::move(sources)), text_(std::move(text)), pragmas_(std::move(pragmas)), kind_(kind) {}

bool ProgramSource::mentions(std::string_view name) const {
    return std::ranges::any_of(text_.tokens, [&](const Token& token) { return token.is(name); });
}

std::string ProgramSource::definitions(const Variant& variant) const {
    std::set<std::string> names = chooseKeywords(pragmas_.keywordSets, variant.keywords);
    if (variant.gamma) names.insert("UNITY_COLORSPACE_GAMMA");
    if (kind_ == PassKind::ForwardBase) names.insert("UNITY_PASS_FORWARDBASE");
    if (kind_ == PassKind::ForwardAdd) names.insert("UNITY_PASS_FORWARDADD");
    if (kind_ == PassKind::ShadowCaster) names.insert("UNITY_PASS_SHADOWCASTER");
    std::string text;
    for (const std::string& name : names) text += "#define " + name + " 1\n";
    // A keyword may also be tested with a plain `if`.
    for (const KeywordSet& set : pragmas_.keywordSets) {
        for (const std::string& name : set) {
            if (!name.empty() && !names.contains(name)) text += "static const bool " + name + " = false;\n";
        }
    }
    return text;
}

Translation ProgramSource::translation(const Variant& variant) const {
    const Token& origin = pragmas_.surface ? pragmas_.surface->function : text_.opening;
    Preprocessor preprocessor(*sources_);
    Tokens tokens;
    const auto add = [&](const std::string& text) { preprocessor.run(generated(text, origin), tokens); };

    add(definitions(variant) + "#include \"UnityShaderVariables.cginc\"");
    if (pragmas_.surface) add(surfacePrologue(*pragmas_.surface));
    preprocessor.run(text_.tokens, tokens);
    if (!pragmas_.surface) {
        return translate(Outline(std::move(tokens)), *pragmas_.vertex, *pragmas_.fragment, origin, variant.depthOnly);
    }
    add(surfaceEpilogue(*pragmas_.surface, Outline(tokens)));
    const Tokens names = generated("wr_surfaceVertex wr_surfaceFragment", origin);
    return translate(Outline(std::move(tokens)), names[0], names[1], origin, variant.depthOnly);
}

const Program& ProgramSource::program(const Variant& variant) const {
    const std::pair key(definitions(variant), variant.depthOnly);
    const std::lock_guard lock(mutex_);
    if (const auto found = programs_.find(key); found != programs_.end()) return found->second;

    Translation text = translation(variant);
    text.program.vertex = compileStage(text.vertex, StageKind::Vertex);
    text.program.fragment = compileStage(text.fragment, StageKind::Fragment);
    return programs_[key] = std::move(text.program);
}

}  // namespace wavereel::shaderlab
