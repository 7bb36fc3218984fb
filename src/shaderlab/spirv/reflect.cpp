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
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> decorations;  ///< By id and decoration.
};

Uniform withShape(const ModuleTypes& types, uint32_t typeId, Uniform uniform) {
    const Instruction* type = &types.definitions.at(typeId);
    // An HLSL matrix is declared transposed and row-major, so it is stored as one row for each of its columns.
    for (bool inMatrix = false; type->op != spv::OpTypeFloat && type->op != spv::OpTypeInt;
         type = &types.definitions.at(type->operands[1])) {
        if (type->op == spv::OpTypeArray) uniform.count = types.definitions.at(type->operands[2]).operands[2];
        if (inMatrix) uniform.rows = type->operands[2];
        if (!inMatrix && type->op != spv::OpTypeArray) uniform.width = type->operands[2];
        inMatrix = type->op == spv::OpTypeMatrix;
    }
    uniform.integer = type->op == spv::OpTypeInt;
    return uniform;
}

std::vector<Uniform> membersOf(ModuleTypes& types, uint32_t owner) {
    const std::vector<uint32_t>& operands = types.definitions.at(owner).operands;
    std::vector<Uniform> members;
    for (uint32_t member = 0; member + 1 < operands.size(); ++member)
        members.push_back(
            withShape(types, operands[member + 1], {types.names[{owner, member}], types.offsets[{owner, member}]}));
    return members;
}

void describeBlock(ModuleTypes& types, uint32_t block, Stage& stage) {
    stage.uniforms = membersOf(types, block);
    for (Uniform& uniform : stage.uniforms) {
        if (uniform.name.starts_with(uniformPrefix)) uniform.name.erase(0, uniformPrefix.size());
        const uint64_t end = uniform.offset + uint64_t{16} * uniform.count * uniform.rows;
        stage.uniformBytes = std::max<uint64_t>(stage.uniformBytes, std::min<uint64_t>(end, UINT32_MAX));
    }
}

BufferLayout describeBuffer(ModuleTypes& types, uint32_t block, uint32_t binding) {
    const uint32_t array = types.definitions.at(block).operands[1];
    const uint32_t element = types.definitions.at(array).operands[1];
    const bool isStruct = types.definitions.at(element).op == spv::OpTypeStruct;
    return {binding, types.decorations[{array, spv::DecorationArrayStride}],
            isStruct ? membersOf(types, element) : std::vector{withShape(types, element, {})}};
}

}  // namespace

Stage reflectStage(std::vector<uint32_t> spirv) {
    Stage stage{std::move(spirv)};
    ModuleTypes types;
    // One pass will do, since a module names, decorates and defines all that a variable needs before the variable.
    for (const auto& [op, operands] : instructionsOf(stage.spirv)) {
        if (op == spv::OpMemberName) {
            types.names[{operands[0], operands[1]}] = reinterpret_cast<const char*>(&operands[2]);
        } else if (op == spv::OpMemberDecorate && operands[2] == spv::DecorationOffset) {
            types.offsets[{operands[0], operands[1]}] = operands[3];
        } else if (op == spv::OpDecorate && operands.size() == 3) {
            types.decorations[{operands[0], operands[1]}] = operands[2];
        } else if ((op >= spv::OpTypeVoid && op <= spv::OpTypePointer) || op == spv::OpConstant) {
            types.definitions[operands[op == spv::OpConstant ? 1 : 0]] = {op, operands};
        } else if (op == spv::OpVariable &&
                   types.decorations[{operands[1], spv::DecorationDescriptorSet}] == resourceSet) {
            const uint32_t block = types.definitions.at(operands[0]).operands[2];
            const uint32_t binding = types.decorations[{operands[1], spv::DecorationBinding}];
            if (operands[2] == spv::StorageClassUniform) describeBlock(types, block, stage);
            if (operands[2] == spv::StorageClassStorageBuffer && binding >= firstBufferBinding)
                stage.buffers.push_back(describeBuffer(types, block, binding));
        }
    }
    return stage;
}

}  // namespace wavereel::shaderlab
