#include "render/plan/linking.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include <spirv-tools/linker.hpp>

namespace wavereel {
namespace {

using shaderlab::Instruction;

constexpr size_t versionWord = 1;
constexpr uint32_t version = 0x10600;  ///< From 1.6 on, a workgroup of whole subgroups has them all full.

std::string_view textOf(std::span<const uint32_t> words) {
    return reinterpret_cast<const char*>(words.data());
}

/// glslang names a function with its parameters, as in "readInput(u1;u1;".
std::map<std::string, uint32_t, std::less<>> functionsByName(const shaderlab::ModuleEditor& module) {
    std::map<std::string, uint32_t, std::less<>> ids;
    for (const auto& [op, operands] : module.globals) {
        const std::string_view name = op == spv::OpName ? textOf(std::span(operands).subspan(1)) : "";
        if (const size_t end = name.find('('); end != name.npos) ids.emplace(name.substr(0, end), operands[0]);
    }
    return ids;
}

/// Leaves only the declaration of a function without parameters, which has to come before every definition.
void dropBody(shaderlab::ModuleEditor& module, uint32_t function) {
    shaderlab::Code& code = module.functions;
    const auto start = std::ranges::find_if(
        code, [&](const Instruction& other) { return other.op == spv::OpFunction && other.operands[1] == function; });
    const auto end = std::ranges::find(start, code.end(), spv::OpFunctionEnd, &Instruction::op);
    const auto last = code.erase(start + 1, end);
    std::rotate(code.begin(), last - 1, last + 1);
}

std::vector<uint32_t> asLibrary(std::string_view kernel) {
    shaderlab::ModuleEditor module(shaderlab::wordsOf(kernel));
    for (const auto& [name, function] : functionsByName(module)) {
        if (name == stageFunctionName) dropBody(module, function);
        giveLinkage(module, function, name,
                    name == stageFunctionName ? spv::LinkageTypeImport : spv::LinkageTypeExport);
    }
    return module.words();
}

std::vector<uint32_t> withoutEntryPoint(std::string_view stage) {
    shaderlab::ModuleEditor module(shaderlab::wordsOf(stage));
    const auto exported = functionsByName(module);
    std::erase_if(module.globals, [](const Instruction& global) {
        return global.op == spv::OpEntryPoint || global.op == spv::OpExecutionMode || global.op == spv::OpName ||
               global.op == spv::OpDecorate || global.op == spv::OpVariable;
    });
    shaderlab::Code& code = module.functions;  // glslang puts `main` first.
    code.erase(code.begin(), std::ranges::find(code, spv::OpFunctionEnd, &Instruction::op) + 1);
    for (const auto& [name, function] : exported) giveLinkage(module, function, name, spv::LinkageTypeExport);
    return module.words();
}

/// An entry point has to list every global variable that it may reach.
std::vector<uint32_t> withWholeInterface(const std::vector<uint32_t>& linked) {
    shaderlab::ModuleEditor module(linked);
    std::vector<uint32_t>& entry = module.entryPoint()->operands;
    constexpr size_t wordsUpToMain = 4;
    entry.resize(wordsUpToMain);
    for (const Instruction& global : module.globals) {
        if (global.op == spv::OpVariable) entry.push_back(global.operands[1]);
    }
    return module.words();
}

std::vector<uint32_t> linkModules(std::vector<std::vector<uint32_t>> modules) {
    for (std::vector<uint32_t>& module : modules) module[versionWord] = version;
    spvtools::Context context(SPV_ENV_UNIVERSAL_1_6);
    std::string complaint;
    context.SetMessageConsumer(
        [&](spv_message_level_t, const char*, const spv_position_t&, const char* message) { complaint = message; });
    std::vector<uint32_t> linked;
    if (spvtools::Link(context, modules, &linked) != SPV_SUCCESS)
        throw std::logic_error("linking a shader: " + complaint);
    return withWholeInterface(linked);
}

}  // namespace

void giveLinkage(shaderlab::ModuleEditor& module, uint32_t function, std::string_view name, spv::LinkageType linkage) {
    if (module.globals[0].operands[0] != spv::CapabilityLinkage)
        module.globals.insert(module.globals.begin(), Instruction{spv::OpCapability, {spv::CapabilityLinkage}});
    std::vector<uint32_t> operands(name.size() / sizeof(uint32_t) + 1);
    std::memcpy(operands.data(), name.data(), name.size());
    operands.push_back(linkage);
    module.decorate(function, spv::DecorationLinkageAttributes, operands);
}

bool isValidLibrary(const std::vector<uint32_t>& library) {
    return spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6).Validate(library);
}

std::vector<uint32_t> linkKernel(std::string_view kernel, std::vector<uint32_t> library) {
    return linkModules({asLibrary(kernel), std::move(library)});
}

std::vector<uint32_t> linkLibrary(std::vector<uint32_t> stage, std::string_view library) {
    return linkModules({std::move(stage), withoutEntryPoint(library)});
}

}  // namespace wavereel
