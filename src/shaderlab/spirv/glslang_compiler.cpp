#define ENABLE_HLSL  // Or the headers leave out what the library was built with.
#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <cstdlib>
#include <mutex>

#include <fmt/core.h>

#include "core/text.hpp"
#include "shaderlab/program.hpp"
#include "shaderlab/spirv/compiler.hpp"

namespace wavereel::shaderlab {
namespace {

/// The log's lines read "ERROR: 0:LINE: 'token' : message". Those after the first only follow from it.
CompileError firstError(std::string_view log) {
    const size_t start = log.find("ERROR: ");
    std::string_view text = start == log.npos ? log : log.substr(start + 7);
    text = text.substr(0, text.find('\n'));

    CompileError error;
    if (text.starts_with("0:")) {
        error.line = static_cast<int>(std::strtol(text.data() + 2, nullptr, 10));
        text.remove_prefix(std::min(text.find(' '), text.size()));
    }
    text = trimmed(text);
    const size_t quoteEnd = text.starts_with('\'') ? text.find("' : ") : text.npos;
    if (quoteEnd == text.npos) {
        error.message = text;
    } else {
        const std::string_view token = text.substr(1, quoteEnd - 1);
        const std::string_view complaint = trimmed(text.substr(quoteEnd + 4));
        error.message = token.empty() ? std::string(complaint) : fmt::format("\"{}\": {}", token, complaint);
    }
    return error;
}

/// glslang has settings for the place of the loose uniforms' block, but its HLSL front end ignores them.
class BlockPlacer : public glslang::TIntermTraverser {
public:
    explicit BlockPlacer(uint32_t binding) : binding_(binding) {}

    void visitSymbol(glslang::TIntermSymbol* symbol) override {
        if (symbol->getBasicType() != glslang::EbtBlock || symbol->getType().getTypeName() != "$Global") return;
        symbol->getQualifier().layoutSet = resourceSet;
        symbol->getQualifier().layoutBinding = binding_;
    }

private:
    uint32_t binding_;
};

}  // namespace

std::vector<uint32_t> compileHlsl(const std::string& code, StageKind stage, const std::string& entry) {
    static std::once_flag started;
    std::call_once(started, glslang::InitializeProcess);

    constexpr std::array<EShLanguage, stageNames.size()> languages{EShLangVertex, EShLangFragment};
    const EShLanguage language = languages[static_cast<size_t>(stage)];
    const char* text = code.c_str();
    glslang::TShader shader(language);
    shader.setStrings(&text, 1);
    shader.setEntryPoint("main");
    shader.setSourceEntryPoint(entry.c_str());
    shader.setEnvInput(glslang::EShSourceHlsl, language, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_3);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_6);
    shader.setNanMinMaxClamp(true);  // As in Direct3D, saturate(NaN) is 0.
    shader.getIntermediate()->setUseStorageBuffer();

    const auto messages =
        static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl | EShMsgHlslLegalization);
    if (!shader.parse(GetDefaultResources(), 100, false, messages)) throw firstError(shader.getInfoLog());
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(messages)) throw firstError(program.getInfoLog());

    BlockPlacer placer(uniformsBinding(stage));
    program.getIntermediate(language)->getTreeRoot()->traverse(&placer);

    std::vector<uint32_t> spirv;
    spv::SpvBuildLogger logger;
    glslang::SpvOptions options;
    glslang::GlslangToSpv(*program.getIntermediate(language), spirv, &logger, &options);
    if (const std::string log = logger.getAllMessages(); !log.empty()) throw firstError(log);
    return spirv;
}

std::string compilerVersion() {
    const glslang::Version version = glslang::GetVersion();
    return fmt::format("glslang {}.{}.{}", version.major, version.minor, version.patch);
}

}  // namespace wavereel::shaderlab
