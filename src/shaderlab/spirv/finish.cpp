#include <algorithm>
#include <map>

#include <spirv-tools/optimizer.hpp>

#include "shaderlab/spirv/compiler.hpp"
#include "shaderlab/spirv/instructions.hpp"
#include "shaderlab/spirv/module.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr uint64_t maxArrayElements = 16384;

/// Rewrites a module instruction by instruction.
class Patcher {
public:
    explicit Patcher(const std::vector<uint32_t>& module) : words_(module.begin(), module.begin() + spirvHeaderWords) {
        for (Instruction& instruction : instructionsOf(module)) patch(instruction);
    }

    std::vector<uint32_t> take() { return std::move(words_); }

private:
    void write(const Instruction& instruction) { appendInstruction(words_, instruction); }

    /// Gives each type that can have one a zero, right after its definition.
    void defineZero(const Instruction& type) {
        const std::vector<uint32_t>& operands = type.operands;
        const auto hasZero = [&](uint32_t id) { return zeros_.contains(id); };
        const bool plain = type.op == spv::OpTypeBool || type.op == spv::OpTypeInt || type.op == spv::OpTypeFloat ||
                           type.op == spv::OpTypeVector || type.op == spv::OpTypeMatrix ||
                           (type.op == spv::OpTypeArray && hasZero(operands[1])) ||
                           (type.op == spv::OpTypeStruct && std::all_of(operands.begin() + 1, operands.end(), hasZero));
        if (!plain) return;
        zeros_[operands[0]] = words_[spirvBoundWord]++;
        write({spv::OpConstantNull, {operands[0], zeros_[operands[0]]}});
    }

    void patch(Instruction& instruction) {
        std::vector<uint32_t>& operands = instruction.operands;
        switch (instruction.op) {
            // For the remainders whose types the repairer could not tell.
            case spv::OpFMod: instruction.op = spv::OpFRem; break;
            case spv::OpSMod: instruction.op = spv::OpSRem; break;
            case spv::OpTypePointer: pointees_[operands[0]] = operands[2]; break;
            case spv::OpVariable: {
                const bool own = operands[2] == spv::StorageClassFunction || operands[2] == spv::StorageClassPrivate;
                const auto zero = zeros_.find(pointees_[operands[0]]);
                if (own && operands.size() == 3 && zero != zeros_.end()) operands.push_back(zero->second);
                break;
            }
            case spv::OpUndef:
                if (const auto zero = zeros_.find(operands[0]); zero != zeros_.end() && inFunctions_) {
                    instruction = {spv::OpCopyObject, {operands[0], operands[1], zero->second}};
                }
                break;
            case spv::OpConstant: constants_[operands[1]] = operands[2]; break;
            case spv::OpTypeArray:
                elements_[operands[0]] = std::max<uint64_t>(elements_[operands[1]], 1) * constants_[operands[2]];
                if (elements_[operands[0]] > maxArrayElements) {
                    throw CompileError{0,
                                       "an array may have at most " + std::to_string(maxArrayElements) + " elements"};
                }
                break;
            case spv::OpFunction: inFunctions_ = true; break;
            case spv::OpDecorate:
                // An additive pass must land on exactly the depth that the base pass wrote.
                if (operands[1] == spv::DecorationBuiltIn && operands[2] == spv::BuiltInPosition) {
                    write({spv::OpDecorate, {operands[0], spv::DecorationInvariant}});
                }
                break;
            default: break;
        }
        write(instruction);
        defineZero(instruction);
    }

    std::vector<uint32_t> words_;
    std::map<uint32_t, uint32_t> zeros_;     ///< By type.
    std::map<uint32_t, uint32_t> pointees_;  ///< By pointer type.
    std::map<uint32_t, uint32_t> constants_;
    std::map<uint32_t, uint64_t> elements_;  ///< By array type.
    bool inFunctions_ = false;
};

/// The pass that clamps subscripts crashes on one that is a null constant, as an integer that was never set becomes.
std::vector<uint32_t> withoutNullIntegers(const std::vector<uint32_t>& module) {
    std::vector<uint32_t> words(module.begin(), module.begin() + spirvHeaderWords);
    std::map<uint32_t, uint32_t> bits;  // By integer type.
    for (Instruction& instruction : instructionsOf(module)) {
        std::vector<uint32_t>& operands = instruction.operands;
        if (instruction.op == spv::OpTypeInt) bits[operands[0]] = operands[1];
        if (instruction.op == spv::OpConstantNull && bits.contains(operands[0])) {
            instruction.op = spv::OpConstant;
            operands.resize(operands.size() + (bits[operands[0]] + 31) / 32);
        }
        appendInstruction(words, instruction);
    }
    return words;
}

}  // namespace

std::vector<uint32_t> finishModule(const std::vector<uint32_t>& compiled) {
    std::string complaint;
    const auto listen = [&](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
        if (level <= SPV_MSG_ERROR && complaint.empty()) complaint = message;
    };
    const auto refuse = [&] {
        return CompileError{0,
                            "the compiler cannot translate this program: " + complaint.substr(0, complaint.find('\n'))};
    };
    std::vector<uint32_t> module = Patcher(compiled).take();

    spvtools::Optimizer legalizer(SPV_ENV_VULKAN_1_3);
    legalizer.SetMessageConsumer(listen);
    legalizer.RegisterLegalizationPasses();
    spvtools::ValidatorOptions lenient;
    lenient.SetBeforeHlslLegalization(true);
    if (!legalizer.Run(module.data(), module.size(), &module, lenient, false)) throw refuse();
    module = withoutNullIntegers(module);

    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_3);
    optimizer.SetMessageConsumer(listen);
    optimizer.RegisterPass(spvtools::CreateGraphicsRobustAccessPass());
    optimizer.RegisterPass(spvtools::CreateRemoveUnusedInterfaceVariablesPass());
    optimizer.RegisterPass(spvtools::CreateAggressiveDCEPass());
    if (!optimizer.Run(module.data(), module.size(), &module, lenient, false)) throw refuse();

    spvtools::SpirvTools validator(SPV_ENV_VULKAN_1_3);
    validator.SetMessageConsumer(listen);
    if (!validator.Validate(module)) throw refuse();
    return module;
}

std::string finisherVersion() {
    return spvSoftwareVersionString();
}

}  // namespace wavereel::shaderlab
