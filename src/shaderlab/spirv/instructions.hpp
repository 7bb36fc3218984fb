#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include <spirv/unified1/spirv.hpp>

namespace wavereel::shaderlab {

constexpr size_t spirvHeaderWords = 5;
constexpr size_t spirvBoundWord = 3;  ///< Holds the first id that is free.

struct Instruction {
    spv::Op op = spv::OpNop;
    std::vector<uint32_t> operands;  ///< Result type and result first, where it has them.
};

inline std::vector<uint32_t> wordsOf(std::string_view spirv) {
    std::vector<uint32_t> words(spirv.size() / sizeof(uint32_t));
    std::memcpy(words.data(), spirv.data(), spirv.size());
    return words;
}

/// `module` must be well formed.
inline std::vector<Instruction> instructionsOf(std::span<const uint32_t> module) {
    std::vector<Instruction> instructions;
    for (size_t at = spirvHeaderWords; at < module.size(); at += module[at] >> spv::WordCountShift) {
        const std::span<const uint32_t> operands = module.subspan(at + 1, (module[at] >> spv::WordCountShift) - 1);
        instructions.push_back(
            {static_cast<spv::Op>(module[at] & spv::OpCodeMask), {operands.begin(), operands.end()}});
    }
    return instructions;
}

inline void appendInstruction(std::vector<uint32_t>& module, const Instruction& instruction) {
    module.push_back(static_cast<uint32_t>(instruction.operands.size() + 1) << spv::WordCountShift | instruction.op);
    module.insert(module.end(), instruction.operands.begin(), instruction.operands.end());
}

}  // namespace wavereel::shaderlab
