#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <set>

#include <fmt/format.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "core/text.hpp"
#include "shaderlab/program.hpp"
#include "shaderlab/spirv/compiler.hpp"
#include "shaderlab/spirv/instructions.hpp"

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

/// glslang 12 declares a StructuredBuffer in the Uniform class, as a BufferBlock, which SPIR-V 1.4 did away with.
/// This moves it to the StorageBuffer class, where later versions put it themselves.
std::vector<uint32_t> withStorageBuffers(const std::vector<uint32_t>& compiled) {
    std::vector<uint32_t> module(compiled.begin(), compiled.begin() + spirvHeaderWords);
    std::set<uint32_t> moved;            // The blocks, their pointer types, and all that points into them.
    std::map<uint32_t, uint32_t> twins;  // For each pointer type of the Uniform class, one of StorageBuffer.
    std::set<uint32_t> parameters;
    for (const auto& [op, operands] : instructionsOf(compiled)) {
        if (op == spv::OpFunctionParameter) parameters.insert(operands[1]);
    }
    for (Instruction& instruction : instructionsOf(compiled)) {
        auto& [op, operands] = instruction;
        if (op == spv::OpEntryPoint) {  // It lists a function's buffer among the globals, which follow the name "main".
            operands.erase(std::remove_if(operands.begin() + 4, operands.end(),
                                          [&](uint32_t id) { return parameters.contains(id); }),
                           operands.end());
        } else if (op == spv::OpDecorate && operands[1] == spv::DecorationBufferBlock) {
            operands[1] = spv::DecorationBlock;
            moved.insert(operands[0]);
        } else if (op == spv::OpTypePointer && moved.contains(operands[2])) {
            operands[1] = spv::StorageClassStorageBuffer;
            moved.insert(operands[0]);
        } else if (op == spv::OpTypePointer && operands[1] == spv::StorageClassUniform && !moved.empty()) {
            const uint32_t twin = twins[operands[0]] = module[spirvBoundWord]++;
            appendInstruction(module, {op, {twin, spv::StorageClassStorageBuffer, operands[2]}});
        } else if ((op == spv::OpVariable || op == spv::OpFunctionParameter) && moved.contains(operands[0])) {
            if (op == spv::OpVariable) operands[2] = spv::StorageClassStorageBuffer;
            moved.insert(operands[1]);
        } else if (op == spv::OpAccessChain && moved.contains(operands[2])) {
            operands[0] = twins.at(operands[0]);
            moved.insert(operands[1]);
        }
        appendInstruction(module, instruction);
    }
    return module;
}

}  // namespace

std::vector<uint32_t> compileHlsl(const std::string& code, StageKind stage, const std::string& entry) {
    static std::once_flag started;
    std::call_once(started, glslang::InitializeProcess);

    constexpr std::array<EShLanguage, stageNames.size()> languages{
        EShLangVertex, EShLangTessControl, EShLangTessEvaluation, EShLangGeometry, EShLangFragment};
    const EShLanguage language = languages[static_cast<size_t>(stage)];
    const char* text = code.c_str();
    // The HLSL front end ignores setGlobalUniformBinding, and takes this attribute of any earlier declaration.
    const std::string preamble =
        fmt::format("[[vk::global_cbuffer_binding({}, {})]] static const int wr_Uniforms = 0;\n",
                    uniformsBinding(stage), resourceSet);
    glslang::TShader shader(language);
    shader.setPreamble(preamble.c_str());
    shader.setStrings(&text, 1);
    shader.setEntryPoint("main");
    shader.setSourceEntryPoint(entry.c_str());
    shader.setEnvInput(glslang::EShSourceHlsl, language, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_3);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_6);
    shader.setNanMinMaxClamp(true);  // As in Direct3D, saturate(NaN) is 0.

    // Stopping at an error inside three nested constructors overruns the parser's stack of tokens, so it must go on.
    const auto messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl |
                                                   EShMsgHlslLegalization | EShMsgCascadingErrors);
    if (!shader.parse(GetDefaultResources(), 100, false, messages)) throw firstError(shader.getInfoLog());
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(messages)) throw firstError(program.getInfoLog());

    std::vector<uint32_t> spirv;
    spv::SpvBuildLogger logger;
    glslang::SpvOptions options;
    glslang::GlslangToSpv(*program.getIntermediate(language), spirv, &logger, &options);
    if (const std::string log = logger.getAllMessages(); !log.empty()) throw firstError(log);
    return withStorageBuffers(spirv);
}

std::string compilerVersion() {
    const glslang::Version version = glslang::GetVersion();
    return fmt::format("glslang {}.{}.{}", version.major, version.minor, version.patch);
}

}  // namespace wavereel::shaderlab
