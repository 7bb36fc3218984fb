#include "render/plan/shaderlab/alpha_test.hpp"

#include <algorithm>
#include <bit>

#include "core/once_map.hpp"
#include "render/plan/importing_editor.hpp"

namespace wavereel {
namespace {

using shaderlab::Instruction;

struct FragmentHabits {
    bool discards = false;
    bool writesDepth = false;
};

const FragmentHabits& habitsOf(const gpu::ShaderStage& stage) {
    static OnceMap<Hash, FragmentHabits> known;
    return known.get(stage.hash, [&] {
        FragmentHabits habits;
        for (const auto& [op, operands] : shaderlab::instructionsOf(shaderlab::wordsOf(stage.spirv))) {
            habits.discards |=
                op == spv::OpKill || op == spv::OpTerminateInvocation || op == spv::OpDemoteToHelperInvocation;
            habits.writesDepth |= op == spv::OpExecutionMode && operands[1] == spv::ExecutionModeDepthReplacing;
        }
        return habits;
    });
}

class AlphaTester : ImportingEditor {
public:
    explicit AlphaTester(std::string_view stage) : ImportingEditor(stage) {}

    std::vector<uint32_t> run() {
        uint32_t color = 0;
        for (const auto& [op, resultType, id, operands] : original.instructions()) {
            if (op == spv::OpVariable && operands[0] == spv::StorageClassOutput &&
                original.decoration(id, spv::DecorationLocation))
                color = id;
        }
        remove(color);
        const uint32_t half = emit(globals, spv::OpConstant, floatType(), {std::bit_cast<uint32_t>(0.5f)});
        const uint32_t maskType = type(spv::OpTypeArray, {uintType(), constant(1)});
        const uint32_t mask = variable(maskType, {spv::StorageClassOutput});
        decorate(mask, spv::DecorationBuiltIn, {spv::BuiltInSampleMask});

        shaderlab::Code& code = functions;
        for (Instruction& instruction : std::exchange(code, {})) {
            if (instruction.op == spv::OpStore && instruction.operands[0] == color) {
                const uint32_t alpha = emit(code, spv::OpCompositeExtract, floatType(), {instruction.operands[1], 3});
                const uint32_t covers = emit(code, spv::OpFOrdGreaterThanEqual, boolType(), {alpha, half});
                const uint32_t bits = emit(code, spv::OpSelect, uintType(), {covers, constant(1), constant(0)});
                instruction.operands = {mask, emit(code, spv::OpCompositeConstruct, maskType, {bits})};
            }
            code.push_back(std::move(instruction));
        }
        return words();
    }

private:
    /// With early tests, the depth would be written before the mask is known.
    void remove(uint32_t color) {
        constexpr ptrdiff_t wordsUpToInterface = 4;
        std::vector<uint32_t>& entry = entryPoint()->operands;
        entry.erase(std::remove(entry.begin() + wordsUpToInterface, entry.end(), color), entry.end());
        std::erase_if(globals, [&](const Instruction& global) {
            const auto& [op, operands] = global;
            return ((op == spv::OpName || op == spv::OpDecorate) && operands[0] == color) ||
                   (op == spv::OpVariable && operands[1] == color) ||
                   (op == spv::OpExecutionMode && operands[1] == spv::ExecutionModeEarlyFragmentTests);
        });
    }
};

}  // namespace

bool discardsFragments(const gpu::ShaderStage& stage) {
    return habitsOf(stage).discards;
}

bool writesOwnDepth(const gpu::ShaderStage& stage) {
    return habitsOf(stage).writesDepth;
}

gpu::ShaderStage alphaTestedStage(const gpu::ShaderStage& stage) {
    static OnceMap<Hash, std::vector<uint32_t>> modules;
    const Hash hash = stage.hash.then("alpha tested");
    const std::vector<uint32_t>& words = modules.get(hash, [&] { return AlphaTester(stage.spirv).run(); });
    return {stage.kind, bytesOf(words.data(), words.size()), hash, stage.shaderName};
}

}  // namespace wavereel
