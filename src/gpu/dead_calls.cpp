#include "gpu/dead_calls.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_map>
#include <unordered_set>

#include "gpu/known_values.hpp"

namespace wavereel::gpu {
namespace {

/// The flags that follow from constants alone. `KnownValues` knows more, but only well enough for an estimate.
class ExactValues {
public:
    ExactValues(const SpirvModule& module, const Constants& constants) {
        for (const auto& [op, type, id, operands] : module.instructions()) {
            std::optional<double> value;
            if (op == spv::OpSpecConstantOp) {
                value = compute(static_cast<spv::Op>(operands[0]), operands.subspan(1));
            } else if (op != spv::OpConstant && op != spv::OpSpecConstant) {
                value = compute(op, operands);
            } else if (module[type].op == spv::OpTypeInt && module[type].operands[0] == 32) {
                const uint32_t place = module.decoration(id, spv::DecorationSpecId).value_or(UINT32_MAX);
                value = place < constants.size() ? constants[place] : operands[0];
            }
            if (value) values_[id] = *value;
        }
    }

    /// Unsigned. A Boolean is 0 or 1.
    std::optional<double> of(uint32_t id) const {
        const auto found = values_.find(id);
        return found == values_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::optional<double> compute(spv::Op op, std::span<const uint32_t> operands) const {
        switch (op) {
            case spv::OpLogicalNot: return of(operands[0]) ? std::optional(1 - *of(operands[0])) : std::nullopt;
            case spv::OpLogicalAnd:
            case spv::OpLogicalOr: {
                const double deciding = op == spv::OpLogicalOr;
                if (of(operands[0]) == deciding || of(operands[1]) == deciding) return deciding;
                return of(operands[0]) ? of(operands[1]) : std::nullopt;
            }
            case spv::OpBitwiseAnd:
            case spv::OpShiftRightLogical:
            case spv::OpIEqual:
            case spv::OpINotEqual:
                return of(operands[0]) && of(operands[1]) ? combine(op, *of(operands[0]), *of(operands[1]))
                                                          : std::nullopt;
            default: return std::nullopt;
        }
    }

    std::unordered_map<uint32_t, double> values_;
};

/// The labels of the blocks that their function can reach.
std::unordered_set<uint32_t> liveBlocksOf(const SpirvModule& module, const ExactValues& values) {
    std::unordered_map<uint32_t, std::vector<uint32_t>> successors;
    std::vector<uint32_t> pending;
    uint32_t block = 0;
    for (const auto& [op, type, id, operands] : module.instructions()) {
        if (op == spv::OpLabel && block == 0) pending.push_back(id);
        if (op == spv::OpLabel) block = id;
        if (op == spv::OpFunctionEnd) block = 0;
        // A switch's other operands are taken for labels too, which can only keep more.
        if (op == spv::OpBranch || op == spv::OpSwitch) successors[block].assign(operands.begin(), operands.end());
        if (op != spv::OpBranchConditional) continue;
        if (values.of(operands[0]) != 0.0) successors[block].push_back(operands[1]);
        if (values.of(operands[0]) != 1.0) successors[block].push_back(operands[2]);
    }
    std::unordered_set<uint32_t> live;
    while (!pending.empty()) {
        block = pending.back();
        pending.pop_back();
        if (live.insert(block).second)
            pending.insert(pending.end(), successors[block].begin(), successors[block].end());
    }
    return live;
}

}  // namespace

std::vector<uint32_t> withoutDeadCalls(std::string_view spirv, const Constants& constants) {
    const SpirvModule module(spirv);
    const std::unordered_set<uint32_t> live = liveBlocksOf(module, ExactValues(module, constants));
    std::vector<uint32_t> words(SpirvModule::headerWords);
    std::memcpy(words.data(), spirv.data(), words.size() * sizeof(uint32_t));
    const auto write = [&](const SpirvModule::Instruction& instruction) {
        const size_t start = words.size();
        words.push_back(instruction.op);
        if (instruction.type != 0) words.push_back(instruction.type);
        if (instruction.id != 0) words.push_back(instruction.id);
        words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
        words[start] |= static_cast<uint32_t>(words.size() - start) << spv::WordCountShift;
    };
    bool isLive = true;
    for (const SpirvModule::Instruction& instruction : module.instructions()) {
        if (instruction.op == spv::OpLabel) isLive = live.contains(instruction.id);
        if (isLive || instruction.op != spv::OpFunctionCall) {
            write(instruction);
        } else if (module[instruction.type].op != spv::OpTypeVoid) {
            write({.op = spv::OpUndef, .type = instruction.type, .id = instruction.id});
        }
    }
    return words;
}

}  // namespace wavereel::gpu
