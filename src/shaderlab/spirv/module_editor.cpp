#include "shaderlab/spirv/module_editor.hpp"

#include <algorithm>

namespace wavereel::shaderlab {

ModuleEditor::ModuleEditor(std::span<const uint32_t> module)
    : globals(instructionsOf(module)), header_(module.begin(), module.begin() + spirvHeaderWords) {
    const auto first = std::ranges::find(globals, spv::OpFunction, &Instruction::op);
    functions.assign(std::make_move_iterator(first), std::make_move_iterator(globals.end()));
    globals.erase(first, globals.end());
}

std::vector<uint32_t> ModuleEditor::words() const {
    std::vector<uint32_t> module = header_;
    for (const Code* part : {&globals, &functions}) {
        for (const Instruction& instruction : *part) appendInstruction(module, instruction);
    }
    return module;
}

Code::iterator ModuleEditor::entryPoint() {
    return std::ranges::find(globals, spv::OpEntryPoint, &Instruction::op);
}

uint32_t ModuleEditor::emit(Code& code, spv::Op op, uint32_t resultType, std::vector<uint32_t> operands) {
    const uint32_t result = newId();
    operands.insert(operands.begin(), {resultType, result});
    code.push_back({op, std::move(operands)});
    return result;
}

uint32_t ModuleEditor::type(spv::Op op, std::vector<uint32_t> operands) {
    for (const Instruction& global : globals) {
        if (global.op == op && std::ranges::equal(std::span(global.operands).subspan(1), operands))
            return global.operands[0];
    }
    operands.insert(operands.begin(), newId());
    globals.push_back({op, operands});
    return operands[0];
}

uint32_t ModuleEditor::constant(uint32_t value) {
    uint32_t& id = constants_[value];
    if (id == 0) id = emit(globals, spv::OpConstant, uintType(), {value});
    return id;
}

void ModuleEditor::annotate(Instruction annotation) {
    // Annotations stand right before the first type.
    const auto isType = [](const Instruction& global) {
        return global.op >= spv::OpTypeVoid && global.op <= spv::OpTypeFunction;
    };
    globals.insert(std::ranges::find_if(globals, isType), std::move(annotation));
}

void ModuleEditor::decorate(uint32_t id, spv::Decoration kind, const std::vector<uint32_t>& operands) {
    Instruction decoration{spv::OpDecorate, {id, kind}};
    decoration.operands.insert(decoration.operands.end(), operands.begin(), operands.end());
    annotate(std::move(decoration));
}

}  // namespace wavereel::shaderlab
