#include "render/plan/importing_editor.hpp"

#include <algorithm>

#include "render/plan/linking.hpp"

namespace wavereel {

using shaderlab::Code;
using shaderlab::Instruction;

uint32_t ImportingEditor::call(Code& code, const std::string& name, uint32_t resultType,
                               const std::vector<std::pair<uint32_t, uint32_t>>& arguments) {
    std::vector<uint32_t> signature{resultType};
    std::vector<uint32_t> operands{imports_[name]};
    for (const auto& [argumentType, value] : arguments) {
        signature.push_back(argumentType);
        operands.push_back(value);
    }
    if (operands[0] == 0) {
        operands[0] = imports_[name] = emit(functions, spv::OpFunction, resultType,
                                            {spv::FunctionControlMaskNone, type(spv::OpTypeFunction, signature)});
        for (const auto& argument : arguments) emit(functions, spv::OpFunctionParameter, argument.first, {});
        functions.push_back({spv::OpFunctionEnd, {}});
        giveLinkage(*this, operands[0], name, spv::LinkageTypeImport);
    }
    return emit(code, spv::OpFunctionCall, resultType, operands);
}

uint32_t ImportingEditor::callGlsl(Code& code, uint32_t resultType, GLSLstd450 function, uint32_t argument) {
    const auto set = std::ranges::find(globals, spv::OpExtInstImport, &Instruction::op);
    return emit(code, spv::OpExtInst, resultType, {set->operands[0], function, argument});
}

uint32_t ImportingEditor::resized(Code& code, uint32_t value, uint32_t scalar, uint32_t from, uint32_t to) {
    if (from == to) return value;
    if (from == 1) return emit(code, spv::OpCompositeConstruct, vectorOf(scalar, to), std::vector(to, value));
    if (to == 1) return emit(code, spv::OpCompositeExtract, scalar, {value, 0});
    std::vector<uint32_t> operands{value, value};
    for (uint32_t index = 0; index < to; ++index) operands.push_back(std::min(index, from - 1));
    return emit(code, spv::OpVectorShuffle, vectorOf(scalar, to), operands);
}

uint32_t ImportingEditor::gradientWidthOf(const Instruction& sample) const {
    const uint32_t image = original[original[sample.operands[2]].type].operands[0];
    return original[image].operands[1] == spv::Dim2D ? 2 : 3;
}

void ImportingEditor::giveGradients(Code& code, Instruction& sample, std::array<uint32_t, 2> gradients) {
    constexpr size_t maskAt = 4;
    std::vector<uint32_t>& operands = sample.operands;
    if (operands.size() == maskAt) operands.push_back(0);
    // A bias of the level is a scale of the gradients.
    if ((operands[maskAt] & spv::ImageOperandsBiasMask) != 0) {
        const uint32_t scale = callGlsl(code, floatType(), GLSLstd450Exp2, operands[maskAt + 1]);
        const uint32_t vector = vectorOf(floatType(), gradientWidthOf(sample));
        for (uint32_t& gradient : gradients) gradient = emit(code, spv::OpVectorTimesScalar, vector, {gradient, scale});
        operands.erase(operands.begin() + maskAt + 1);
    }
    operands[maskAt] = (operands[maskAt] & ~uint32_t{spv::ImageOperandsBiasMask}) | spv::ImageOperandsGradMask;
    operands.insert(operands.begin() + maskAt + 1, gradients.begin(), gradients.end());
    sample.op = spv::OpImageSampleExplicitLod;
}

}  // namespace wavereel
