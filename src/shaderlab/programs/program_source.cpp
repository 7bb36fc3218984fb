#include "shaderlab/programs/program_source.hpp"

#include <algorithm>

#include "shaderlab/programs/surface.hpp"
#include "shaderlab/spirv/loop_check.hpp"
#include "shaderlab/spirv/stage_cache.hpp"
#include "shaderlab/text/preprocessor.hpp"

namespace wavereel::shaderlab {
namespace {

Program withLoopChecks(Program program, LoopCheck check) {
    for (std::shared_ptr<const Stage>& stage : program.stages) {
        if (!program.loops.contains(stage->kind)) continue;
        const bool earlyTests = stage->kind == StageKind::Fragment && check == LoopCheck::EarlyTests;
        Stage checked = *stage;
        checked.spirv = withLoopCheck(stage->spirv, earlyTests);
        checked.hash = stage->hash.then(earlyTests ? "checked early" : "checked");
        stage = std::make_shared<const Stage>(std::move(checked));
    }
    return program;
}

}  // namespace

ProgramSource::ProgramSource(std::shared_ptr<const Sources> sources, ProgramSyntax text, Pragmas pragmas,
                             const LightMode& mode)
    : sources_(std::move(sources)), text_(std::move(text)), pragmas_(std::move(pragmas)), mode_(mode) {}

bool ProgramSource::mentions(std::string_view name) const {
    return std::ranges::any_of(text_.tokens, [&](const Token& token) { return token.is(name); });
}

std::string ProgramSource::definitions(const Variant& variant) const {
    std::set<std::string> names = chooseKeywords(pragmas_.keywordSets, variant.keywords);
    if (variant.gamma) names.insert("UNITY_COLORSPACE_GAMMA");
    if (variant.isSky) names.insert("WR_SKY");
    if (variant.behindCut) names.insert("WR_BEHIND_CUT");
    if (!mode_.macro.empty()) names.emplace(mode_.macro);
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
        return translate(Outline(std::move(tokens)), pragmas_.functions, origin, variant.depthOnly);
    }
    add(surfaceEpilogue(*pragmas_.surface, Outline(tokens)));
    return translate(Outline(std::move(tokens)), surfaceFunctions(*pragmas_.surface), origin, variant.depthOnly);
}

const Program& ProgramSource::program(const Variant& variant) const {
    return programs_.get({definitions(variant), variant.depthOnly, variant.loopCheck}, [&] {
        if (variant.loopCheck != LoopCheck::None) {
            Variant unchecked = variant;
            unchecked.loopCheck = LoopCheck::None;
            return withLoopChecks(program(unchecked), variant.loopCheck);
        }
        Translation text = translation(variant);
        for (const auto& [kind, stage] : text.stages) text.program.stages.push_back(compileStage(stage, kind));
        return std::move(text.program);
    });
}

}  // namespace wavereel::shaderlab
