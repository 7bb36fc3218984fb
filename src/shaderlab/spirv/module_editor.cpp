#include "shaderlab/spirv/module_editor.hpp"

#include <algorithm>

#include "shaderlab/program.hpp"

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

uint32_t ModuleEditor::variable(uint32_t pointee, std::vector<uint32_t> storageAndValue) {
    const uint32_t pointer = type(spv::OpTypePointer, {storageAndValue[0], pointee});
    const uint32_t id = emit(globals, spv::OpVariable, pointer, std::move(storageAndValue));
    entryPoint()->operands.push_back(id);
    return id;
}

uint32_t ModuleEditor::beginFunction(Code& code) {
    const uint32_t signature = type(spv::OpTypeFunction, {voidType()});
    const uint32_t function = emit(code, spv::OpFunction, voidType(), {spv::FunctionControlMaskNone, signature});
    code.push_back({spv::OpLabel, {newId()}});
    return function;
}

void ModuleEditor::storeIf(Code& code, uint32_t condition, uint32_t binding) {
    const uint32_t word = uintType();
    const uint32_t block = newId();
    globals.push_back({spv::OpTypeStruct, {block, word}});
    const uint32_t buffer = variable(block, {spv::StorageClassStorageBuffer});
    decorate(block, spv::DecorationBlock);
    annotate({spv::OpMemberDecorate, {block, 0, spv::DecorationOffset, 0}});
    decorate(buffer, spv::DecorationDescriptorSet, {resourceSet});
    decorate(buffer, spv::DecorationBinding, {binding});

    const uint32_t pointer = type(spv::OpTypePointer, {spv::StorageClassStorageBuffer, word});
    const uint32_t place = emit(code, spv::OpAccessChain, pointer, {buffer, constant(0)});
    const uint32_t then = newId();
    const uint32_t end = newId();
    code.insert(code.end(), {{spv::OpSelectionMerge, {end, spv::SelectionControlMaskNone}},
                             {spv::OpBranchConditional, {condition, then, end}},
                             {spv::OpLabel, {then}},
                             {spv::OpStore, {place, constant(1)}},
                             {spv::OpBranch, {end}},
                             {spv::OpLabel, {end}}});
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
