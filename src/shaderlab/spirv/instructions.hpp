#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <glslang/SPIRV/spirv.hpp>

namespace wavereel::shaderlab {

constexpr size_t spirvHeaderWords = 5;

struct Instruction {
    spv::Op op = spv::OpNop;
    std::vector<uint32_t> operands;  ///< Result type and result first, where it has them.
};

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

}  // namespace wavereel::shaderlab
