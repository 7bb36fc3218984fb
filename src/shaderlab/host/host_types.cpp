#include "shaderlab/host/host_types.hpp"

#include <algorithm>

namespace wavereel::shaderlab {
namespace {

/// Arrays of structs of arrays can have any size.
uint32_t withinWord(uint64_t count) {
    return static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX));
}

}  // namespace

void HostTypes::note(const Instruction& instruction) {
    const auto& [op, operands] = instruction;
    const auto operandOrZero = [&instruction](size_t index) {
        return index < instruction.operands.size() ? instruction.operands[index] : 0;
    };
    if (op == spv::OpDecorate) decorations_[{operands[0], noMember, operands[1]}] = operandOrZero(2);
    if (op == spv::OpMemberDecorate) decorations_[{operands[0], operands[1], operands[2]}] = operandOrZero(3);
    if (op == spv::OpConstant) constants_[operands[1]] = operands[2];
    if (op < spv::OpTypeVoid || op > spv::OpTypeFunction) return;

    Type type{.op = op, .words = 1};
    switch (op) {
        case spv::OpTypeInt:
        case spv::OpTypeFloat: type.isForeign = operands[1] != 32; break;
        case spv::OpTypeSampledImage: type.words = 2; break;
        case spv::OpTypePointer: type.parts = {operands[2]}; break;
        case spv::OpTypeRuntimeArray: type = {op, {operands[1]}}; break;
        case spv::OpTypeVector:
        case spv::OpTypeMatrix:
        case spv::OpTypeArray: {
            const uint32_t length = op == spv::OpTypeArray ? constant(operands[2]).value_or(1) : operands[2];
            const Type& element = types_.at(operands[1]);
            type = {op, {operands[1]}, length, withinWord(uint64_t{length} * element.words), element.isForeign};
            break;
        }
        case spv::OpTypeStruct:
            type = {op, {operands.begin() + 1, operands.end()}};
            for (const uint32_t member : type.parts)
                type.words = withinWord(uint64_t{type.words} + types_.at(member).words);
            break;
        default: break;
    }
    types_[operands[0]] = std::move(type);
}

HostTypes::Part HostTypes::partOf(uint32_t type, uint32_t index) const {
    const Type& whole = types_.at(type);
    if (whole.op != spv::OpTypeStruct)
        return {whole.parts[0], index < whole.length ? index * types_.at(whole.parts[0]).words : 0};
    Part part{whole.parts[index]};
    for (uint32_t member = 0; member < index; ++member) part.offset += types_.at(whole.parts[member]).words;
    return part;
}

std::optional<uint32_t> HostTypes::decoration(uint32_t id, spv::Decoration which) const {
    return decoration(id, noMember, which);
}

std::optional<uint32_t> HostTypes::decoration(uint32_t id, uint32_t member, spv::Decoration which) const {
    const auto found = decorations_.find({id, member, which});
    return found == decorations_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<uint32_t> HostTypes::constant(uint32_t id) const {
    const auto found = constants_.find(id);
    return found == constants_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<uint32_t> HostTypes::bytesOf(uint32_t type) const {
    std::vector<uint32_t> bytes;
    addBytes(type, 0, Strides(), bytes);
    return bytes;
}

void HostTypes::addBytes(uint32_t type, uint32_t start, Strides strides, std::vector<uint32_t>& bytes) const {
    const Type& whole = types_.at(type);
    if (whole.parts.empty()) return bytes.push_back(start);
    for (uint32_t member = 0; whole.op == spv::OpTypeStruct && member < whole.parts.size(); ++member) {
        Strides own{.column = decoration(type, member, spv::DecorationMatrixStride).value_or(0)};
        if (own.column > 0 && decoration(type, member, spv::DecorationRowMajor)) std::swap(own.column, own.row);
        addBytes(whole.parts[member], start + decoration(type, member, spv::DecorationOffset).value_or(0), own, bytes);
    }
    const uint32_t stride = decoration(type, spv::DecorationArrayStride)
                                .value_or(whole.op == spv::OpTypeMatrix ? strides.column : strides.row);
    for (uint32_t index = 0; index < whole.length; ++index)
        addBytes(whole.parts[0], start + index * stride, strides, bytes);
}

}  // namespace wavereel::shaderlab
