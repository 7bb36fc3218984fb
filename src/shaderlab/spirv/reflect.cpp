#include <algorithm>
#include <map>

#include "shaderlab/hlsl/translate.hpp"
#include "shaderlab/spirv/instructions.hpp"
#include "shaderlab/spirv/module.hpp"

namespace wavereel::shaderlab {
namespace {

/// What a module says of its types.
struct ModuleTypes {
    using Member = std::pair<uint32_t, uint32_t>;  ///< A struct, and a place in it.

    std::map<uint32_t, Instruction> definitions;  ///< Of types and constants.
    std::map<Member, uint32_t> offsets;
    std::map<Member, std::string> names;
};

void describeBlock(ModuleTypes& types, uint32_t block, Stage& stage) {
    const std::vector<uint32_t>& members = types.definitions.at(block).operands;
    for (uint32_t member = 0; member + 1 < members.size(); ++member) {
        Uniform uniform{types.names[{block, member}], types.offsets[{block, member}]};
        if (uniform.name.starts_with(uniformPrefix)) uniform.name.erase(0, uniformPrefix.size());
        const Instruction* type = &types.definitions.at(members[member + 1]);
        // An HLSL matrix is declared transposed and row-major, so it is stored as one row for each of its columns.
        for (bool inMatrix = false; type->op != spv::OpTypeFloat && type->op != spv::OpTypeInt;
             type = &types.definitions.at(type->operands[1])) {
            if (type->op == spv::OpTypeArray) uniform.count = types.definitions.at(type->operands[2]).operands[2];
            if (inMatrix) uniform.rows = type->operands[2];
            inMatrix = type->op == spv::OpTypeMatrix;
        }
        uniform.integer = type->op == spv::OpTypeInt;
        const uint64_t end = uniform.offset + uint64_t{16} * uniform.count * uniform.rows;
        stage.uniformBytes = std::max<uint64_t>(stage.uniformBytes, std::min<uint64_t>(end, UINT32_MAX));
        stage.uniforms.push_back(std::move(uniform));
    }
}

}  // namespace

Stage reflectStage(std::vector<uint32_t> spirv) {
    Stage stage{std::move(spirv)};
    ModuleTypes types;
    std::map<uint32_t, uint32_t> sets;
    // One pass will do, since a module names, decorates and defines all that a variable needs before the variable.
    for (const auto& [op, operands] : instructionsOf(stage.spirv)) {
        if (op == spv::OpMemberName) {
            types.names[{operands[0], operands[1]}] = reinterpret_cast<const char*>(&operands[2]);
        } else if (op == spv::OpMemberDecorate && operands[2] == spv::DecorationOffset) {
            types.offsets[{operands[0], operands[1]}] = operands[3];
        } else if (op == spv::OpDecorate && operands[1] == spv::DecorationDescriptorSet) {
            sets[operands[0]] = operands[2];
        } else if ((op >= spv::OpTypeVoid && op <= spv::OpTypePointer) || op == spv::OpConstant) {
            types.definitions[operands[op == spv::OpConstant ? 1 : 0]] = {op, operands};
        } else if (op == spv::OpVariable && operands[2] == spv::StorageClassUniform &&
                   sets[operands[1]] == resourceSet) {
            describeBlock(types, types.definitions.at(operands[0]).operands[2], stage);
        }
    }
    return stage;
}

}  // namespace wavereel::shaderlab
