#include "gpu/spirv_module.hpp"

#include <cstring>

namespace wavereel::gpu {

SpirvModule::SpirvModule(std::string_view bytes) : words_(bytes.size() / sizeof(uint32_t)) {
    constexpr size_t boundWord = 3;
    std::memcpy(words_.data(), bytes.data(), bytes.size());
    places_.resize(words_[boundWord]);
    for (size_t at = headerWords; at < words_.size(); at += words_[at] >> spv::WordCountShift) {
        Instruction instruction{static_cast<spv::Op>(words_[at] & spv::OpCodeMask)};
        std::span<const uint32_t> rest = std::span(words_).subspan(at + 1, (words_[at] >> spv::WordCountShift) - 1);
        bool hasResult = false;
        bool hasType = false;
        spv::HasResultAndType(instruction.op, &hasResult, &hasType);
        if (hasType) instruction.type = rest[0];
        if (hasResult) instruction.id = rest[hasType ? 1 : 0];
        instruction.operands = rest = rest.subspan(size_t{hasType} + size_t{hasResult});

        if (instruction.op == spv::OpDecorate) decorations_[{rest[0], rest[1]}] = rest.size() > 2 ? rest[2] : 0;
        if (instruction.op == spv::OpMemberDecorate && rest[2] == spv::DecorationOffset)
            offsets_[{rest[0], rest[1]}] = rest[3];
        if (instruction.op == spv::OpStore) {
            uint32_t variable = rest[0];
            while ((*this)[variable].op == spv::OpAccessChain) variable = (*this)[variable].operands[0];
            const bool isFirst = !stored_.contains(variable);
            stored_[variable] = isFirst && variable == rest[0] ? rest[1] : 0;
        }
        if (hasResult) places_[instruction.id] = static_cast<uint32_t>(instructions_.size());
        instructions_.push_back(instruction);
    }
}

std::optional<uint32_t> SpirvModule::decoration(uint32_t id, spv::Decoration kind) const {
    const auto found = decorations_.find({id, kind});
    return found == decorations_.end() ? std::nullopt : std::optional(found->second);
}

uint32_t SpirvModule::partsOf(uint32_t type, bool wholeVectors) const {
    const std::span<const uint32_t> operands = (*this)[type].operands;
    switch ((*this)[type].op) {
        case spv::OpTypeVector: return wholeVectors ? 1 : operands[1];
        case spv::OpTypeMatrix: return partsOf(operands[0], wholeVectors) * operands[1];
        case spv::OpTypeArray: return partsOf(operands[0], wholeVectors) * (*this)[operands[1]].operands[0];
        case spv::OpTypeStruct: {
            uint32_t parts = 0;
            for (const uint32_t member : operands) parts += partsOf(member, wholeVectors);
            return parts;
        }
        default: return 1;
    }
}

const SpirvModule::Instruction& SpirvModule::scalarOf(uint32_t type) const {
    const Instruction& whole = (*this)[type];
    return whole.op == spv::OpTypeVector || whole.op == spv::OpTypeMatrix ? scalarOf(whole.operands[0]) : whole;
}

}  // namespace wavereel::gpu
