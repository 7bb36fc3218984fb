#include <algorithm>
#include <map>

#include "shaderlab/hlsl/translate.hpp"
#include "shaderlab/spirv/instructions.hpp"
#include "shaderlab/spirv/module.hpp"

namespace wavereel::shaderlab {
namespace {

class Reflector {
public:
    explicit Reflector(std::span<const uint32_t> module) : instructions_(instructionsOf(module)) {
        for (const Instruction& instruction : instructions_) note(instruction);
    }

    void describe(Stage& stage) {
        for (const Instruction& variable : instructions_) {
            if (variable.op != spv::OpVariable) continue;
            const uint32_t id = variable.operands[1];
            const uint32_t storage = variable.operands[2];
            if (storage == spv::StorageClassUniform &&
                decorations_[{id, spv::DecorationDescriptorSet}] == resourceSet) {
                describeBlock(*definitions_.at(definitions_.at(variable.operands[0])->operands[2]), stage);
            }
        }
    }

private:
    using Key = std::pair<uint32_t, uint32_t>;

    void note(const Instruction& instruction) {
        const std::vector<uint32_t>& operands = instruction.operands;
        if (instruction.op == spv::OpMemberName) {
            names_[{operands[0], operands[1]}] = reinterpret_cast<const char*>(&operands[2]);
        } else if (instruction.op == spv::OpMemberDecorate && operands[2] == spv::DecorationOffset) {
            offsets_[{operands[0], operands[1]}] = operands[3];
        } else if (instruction.op == spv::OpDecorate && operands.size() == 3) {
            decorations_[{operands[0], operands[1]}] = operands[2];
        } else if (instruction.op >= spv::OpTypeVoid && instruction.op <= spv::OpTypePointer) {
            definitions_[operands[0]] = &instruction;
        } else if (instruction.op == spv::OpConstant) {
            definitions_[operands[1]] = &instruction;
        }
    }

    void describeBlock(const Instruction& block, Stage& stage) {
        for (uint32_t member = 0; member + 1 < block.operands.size(); ++member) {
            const Key key{block.operands[0], member};
            Uniform uniform{names_[key], offsets_[key]};
            if (uniform.name.starts_with(uniformPrefix)) uniform.name.erase(0, uniformPrefix.size());

            const Instruction* type = definitions_.at(block.operands[member + 1]);
            // An HLSL matrix is declared transposed and row-major, so it is stored as one row for each of its columns.
            for (bool inMatrix = false; type->op != spv::OpTypeFloat && type->op != spv::OpTypeInt;
                 type = definitions_.at(type->operands[1])) {
                if (type->op == spv::OpTypeArray) uniform.count = definitions_.at(type->operands[2])->operands[2];
                if (inMatrix) uniform.rows = type->operands[2];
                inMatrix = type->op == spv::OpTypeMatrix;
            }
            uniform.integer = type->op == spv::OpTypeInt;
            const uint64_t end = uniform.offset + uint64_t{16} * uniform.count * uniform.rows;
            stage.uniformBytes = std::max<uint64_t>(stage.uniformBytes, std::min<uint64_t>(end, UINT32_MAX));
            stage.uniforms.push_back(std::move(uniform));
        }
    }

    std::vector<Instruction> instructions_;
    std::map<uint32_t, const Instruction*> definitions_;
    std::map<Key, uint32_t> decorations_;  ///< By id and decoration.
    std::map<Key, uint32_t> offsets_;      ///< By struct and member, as are the names.
    std::map<Key, std::string> names_;
};

}  // namespace

Stage reflectStage(std::vector<uint32_t> spirv) {
    Stage stage{std::move(spirv)};
    Reflector(stage.spirv).describe(stage);
    return stage;
}

}  // namespace wavereel::shaderlab
