#include "render/hardware/late_tests.hpp"

#include <algorithm>
#include <memory>

#include "core/once_map.hpp"
#include "shaderlab/program.hpp"
#include "shaderlab/spirv/module_editor.hpp"

namespace wavereel {
namespace {

using shaderlab::Code;
using shaderlab::Instruction;

static_assert(idleStoreBinding > shaderlab::loopAlarmBinding);

std::vector<uint32_t> withIdleStore(std::string_view spirv) {
    shaderlab::ModuleEditor module(shaderlab::wordsOf(spirv));
    const uint32_t helper = module.variable(module.boolType(), {spv::StorageClassInput});
    module.decorate(helper, spv::DecorationBuiltIn, {spv::BuiltInHelperInvocation});
    const uint32_t stage = module.entryPoint()->operands[1];

    Code& code = module.functions;
    const uint32_t entry = module.beginFunction(code);
    module.storeIf(code, module.emit(code, spv::OpLoad, module.boolType(), {helper}), idleStoreBinding);
    module.emit(code, spv::OpFunctionCall, module.voidType(), {stage});
    shaderlab::endFunction(code);
    for (auto& [op, operands] : module.globals) {
        if (op == spv::OpEntryPoint) operands[1] = entry;
        if (op == spv::OpExecutionMode) operands[0] = entry;
    }
    return module.words();
}

/// It holds all that its stages point to, since it outlives the shader that they came from.
struct ChangedProgram {
    std::vector<std::vector<uint32_t>> modules;
    std::string shaderName;
    std::optional<gpu::Program> program;
};

}  // namespace

const gpu::Program& withLateTests(const gpu::Program& program) {
    static OnceMap<Hash, std::unique_ptr<ChangedProgram>> programs;
    const auto make = [&] {
        auto changed = std::make_unique<ChangedProgram>();
        changed->shaderName = program.stages[0].shaderName;
        std::vector<gpu::ShaderStage> stages = program.stages;
        for (gpu::ShaderStage& stage : stages) {
            const bool stores = stage.kind == VK_SHADER_STAGE_FRAGMENT_BIT;
            const std::vector<uint32_t>& words =
                changed->modules.emplace_back(stores ? withIdleStore(stage.spirv) : shaderlab::wordsOf(stage.spirv));
            stage = {stage.kind, bytesOf(words.data(), words.size()), stores ? stage.hash.then("late") : stage.hash,
                     changed->shaderName};
        }
        std::vector<std::vector<gpu::Binding>> sets = program.sets;
        sets.back().push_back({idleStoreBinding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
        changed->program.emplace(std::move(stages), std::move(sets), program.inputs);
        return changed;
    };
    return *programs.get(program.hash, make)->program;
}

}  // namespace wavereel
