#include "gpu/known_values.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <spirv/unified1/GLSL.std.450.h>

namespace wavereel::gpu {
namespace {

using Known = std::optional<double>;

constexpr int deepest = 64;  // A chain of operations may be as long as the program.

Known numberIn(uint32_t word, const SpirvModule::Instruction& type) {
    if ((type.op != spv::OpTypeFloat && type.op != spv::OpTypeInt) || type.operands[0] != 32) return std::nullopt;
    if (type.op == spv::OpTypeFloat) return std::bit_cast<float>(word);
    return std::bit_cast<int32_t>(word);
}

/// `a` and `b` fit 32 bits.
Known combineIntegers(spv::Op op, double a, double b) {
    const auto left = static_cast<uint32_t>(static_cast<int64_t>(a));
    const auto right = static_cast<uint32_t>(static_cast<int64_t>(b));
    switch (op) {
        case spv::OpBitwiseAnd: return left & right;
        case spv::OpBitwiseOr: return left | right;
        case spv::OpShiftLeftLogical: return left << (right & 31);
        case spv::OpShiftRightLogical:
        case spv::OpShiftRightArithmetic: return std::floor(a / (1u << (right & 31)));
        default: return std::nullopt;
    }
}

bool takesTwoValues(spv::Op op) {
    return (op >= spv::OpIAdd && op <= spv::OpVectorTimesScalar) || (op >= spv::OpIEqual && op <= spv::OpBitwiseAnd);
}

}  // namespace

Known combine(spv::Op op, double a, double b) {
    constexpr std::array unsignedOps{spv::OpUDiv, spv::OpULessThan, spv::OpULessThanEqual, spv::OpUGreaterThan,
                                     spv::OpUGreaterThanEqual};
    if (std::ranges::count(unsignedOps, op) > 0) {
        for (double* value : {&a, &b}) *value += *value < 0 ? UINT32_MAX + 1.0 : 0;
    }
    switch (op) {
        case spv::OpIAdd:
        case spv::OpFAdd: return a + b;
        case spv::OpISub:
        case spv::OpFSub: return a - b;
        case spv::OpIMul:
        case spv::OpFMul:
        case spv::OpVectorTimesScalar: return a * b;
        case spv::OpFDiv: return a / b;
        case spv::OpSDiv:
        case spv::OpUDiv: return std::trunc(a / b);
        case spv::OpIEqual:
        case spv::OpFOrdEqual: return a == b;
        case spv::OpINotEqual:
        case spv::OpFOrdNotEqual:
        case spv::OpFUnordNotEqual: return a != b;
        case spv::OpSLessThan:
        case spv::OpULessThan:
        case spv::OpFOrdLessThan: return a < b;
        case spv::OpSLessThanEqual:
        case spv::OpULessThanEqual:
        case spv::OpFOrdLessThanEqual: return a <= b;
        case spv::OpSGreaterThan:
        case spv::OpUGreaterThan:
        case spv::OpFOrdGreaterThan: return a > b;
        case spv::OpSGreaterThanEqual:
        case spv::OpUGreaterThanEqual:
        case spv::OpFOrdGreaterThanEqual: return a >= b;
        default: return std::max(std::abs(a), std::abs(b)) <= UINT32_MAX ? combineIntegers(op, a, b) : std::nullopt;
    }
}

Known KnownValues::of(uint32_t id, uint32_t component) {
    const SpirvModule::Instruction& instruction = module_[id];
    if (module_[instruction.type].op != spv::OpTypeVector) component = 0;
    const uint64_t key = uint64_t{id} << 32 | component;
    if (const auto found = found_.find(key); found != found_.end()) return found->second;
    if (depth_ == deepest) return std::nullopt;
    ++depth_;
    Known value = compute(instruction, component);
    --depth_;
    if (value && !std::isfinite(*value)) value.reset();
    return found_[key] = value;
}

Known KnownValues::compute(const SpirvModule::Instruction& instruction, uint32_t component) {
    const bool wrapped = instruction.op == spv::OpSpecConstantOp;
    const spv::Op op = wrapped ? static_cast<spv::Op>(instruction.operands[0]) : instruction.op;
    const std::span<const uint32_t> operands = instruction.operands.subspan(wrapped ? 1 : 0);
    const auto operand = [&](size_t index) { return of(operands[index], component); };
    const auto lengthOf = [&](uint32_t id) { return module_.partsOf(module_[id].type); };
    const auto changed = [&](double (*change)(double)) { return operand(0) ? change(*operand(0)) : Known(); };
    const bool isVector = module_[instruction.type].op == spv::OpTypeVector;

    switch (op) {
        case spv::OpConstantNull:
        case spv::OpConstantFalse: return 0;
        case spv::OpConstantTrue: return 1;
        case spv::OpConstant: return numberIn(operands[0], module_[instruction.type]);
        case spv::OpSpecConstant: {
            const uint32_t id = module_.decoration(instruction.id, spv::DecorationSpecId).value_or(UINT32_MAX);
            return numberIn(id < inputs_.constants.size() ? inputs_.constants[id] : operands[0],
                            module_[instruction.type]);
        }
        case spv::OpConstantComposite:
        case spv::OpCompositeConstruct:
            for (const uint32_t part : operands.first(isVector ? operands.size() : 0)) {
                if (component < lengthOf(part)) return of(part, component);
                component -= lengthOf(part);
            }
            return std::nullopt;
        case spv::OpCompositeExtract:
            return module_[module_[operands[0]].type].op == spv::OpTypeVector ? of(operands[0], operands[1]) : Known();
        case spv::OpVectorShuffle: {
            const uint32_t chosen = operands[2 + component];
            if (chosen == UINT32_MAX) return std::nullopt;
            const uint32_t length = lengthOf(operands[0]);
            return chosen < length ? of(operands[0], chosen) : of(operands[1], chosen - length);
        }
        case spv::OpLoad: return load(operands[0], component);
        case spv::OpBitcast:
            if (module_.scalarOf(instruction.type).op != module_.scalarOf(module_[operands[0]].type).op) return {};
            [[fallthrough]];
        case spv::OpCopyObject:
        case spv::OpConvertSToF:
        case spv::OpConvertUToF: return operand(0);
        case spv::OpConvertFToS:
        case spv::OpConvertFToU: return changed([](double value) { return std::trunc(value); });
        case spv::OpSNegate:
        case spv::OpFNegate: return changed([](double value) { return -value; });
        case spv::OpLogicalNot: return changed([](double value) { return 1 - value; });
        case spv::OpLogicalAnd:
        case spv::OpLogicalOr: {
            const double deciding = op == spv::OpLogicalOr;
            if (operand(0) == deciding || operand(1) == deciding) return deciding;
            return operand(0) ? operand(1) : Known();
        }
        case spv::OpSelect: return operand(0) ? operand(*operand(0) != 0 ? 1 : 2) : Known();
        case spv::OpPhi: return merged(operands, component);
        case spv::OpExtInst: return extended(operands.subspan(1), component);
        default:
            return takesTwoValues(op) && operand(0) && operand(1) ? combine(op, *operand(0), *operand(1)) : Known();
    }
}

/// `operands` are pairs of a value and the block that it comes from.
Known KnownValues::merged(std::span<const uint32_t> operands, uint32_t component) {
    std::optional<uint32_t> only;
    for (size_t index = 0; index < operands.size(); index += 2) {
        if (deadBlocks.contains(operands[index + 1])) continue;
        if (only) return std::nullopt;
        only = operands[index];
    }
    return only ? of(*only, component) : Known();
}

/// `operands` are a function of GLSL.std.450 and its arguments.
Known KnownValues::extended(std::span<const uint32_t> operands, uint32_t component) {
    std::array<double, 3> values{};
    for (size_t index = 0; index < std::min(values.size(), operands.size() - 1); ++index) {
        const Known value = of(operands[index + 1], component);
        if (!value) return std::nullopt;
        values[index] = *value;
    }
    const auto [x, y, z] = values;
    switch (operands[0]) {
        case GLSLstd450Round:
        case GLSLstd450RoundEven: return std::nearbyint(x);
        case GLSLstd450Floor: return std::floor(x);
        case GLSLstd450Ceil: return std::ceil(x);
        case GLSLstd450FAbs:
        case GLSLstd450SAbs: return std::abs(x);
        case GLSLstd450NMin:
        case GLSLstd450SMin:
        case GLSLstd450UMin: return std::min(x, y);
        case GLSLstd450NMax:
        case GLSLstd450SMax:
        case GLSLstd450UMax: return std::max(x, y);
        case GLSLstd450NClamp:
        case GLSLstd450SClamp:
        case GLSLstd450UClamp: return std::min(std::max(x, y), z);
        default: return std::nullopt;
    }
}

Known KnownValues::load(uint32_t pointer, uint32_t component) {
    const SpirvModule::Instruction& chain = module_[pointer];
    if (const uint32_t value = module_.onlyValueOf(pointer)) return of(value, component);
    if (chain.op != spv::OpAccessChain || isFromFirstSet(pointer)) return std::nullopt;
    const SpirvModule::Instruction& variable = module_[chain.operands[0]];
    if (const uint32_t value = module_.onlyValueOf(variable.id)) {
        const double index =
            module_[module_[value].type].op == spv::OpTypeVector ? of(chain.operands[1]).value_or(-1) : -1;
        return index >= 0 && index < module_.partsOf(module_[value].type) ? of(value, static_cast<uint32_t>(index))
                                                                          : Known();
    }
    if (variable.op != spv::OpVariable || variable.operands[0] != spv::StorageClassUniform) return std::nullopt;

    size_t offset = 0;
    uint32_t type = module_.pointee(variable);
    for (const uint32_t step : chain.operands.subspan(1)) {
        const double place = of(step).value_or(-1);
        if (place < 0 || place > UINT16_MAX || module_[type].op == spv::OpTypeMatrix) return std::nullopt;
        const auto index = static_cast<uint32_t>(place);
        const bool isMember = module_[type].op == spv::OpTypeStruct;
        offset += isMember ? module_.offsetOf(type, index)
                           : index * module_.decoration(type, spv::DecorationArrayStride).value_or(sizeof(uint32_t));
        type = module_[type].operands[isMember ? index : 0];
    }
    offset += component * sizeof(uint32_t);
    const std::span<const std::byte> bytes =
        inputs_.uniformsAt(module_.decoration(variable.id, spv::DecorationBinding).value_or(0));
    uint32_t word = 0;
    if (offset + sizeof word > bytes.size()) return std::nullopt;
    std::memcpy(&word, &bytes[offset], sizeof word);
    return numberIn(word, module_.scalarOf(type));
}

bool KnownValues::isFromFirstSet(uint32_t id) const {
    constexpr std::array ways{spv::OpLoad, spv::OpAccessChain, spv::OpCompositeExtract, spv::OpCopyLogical};
    for (int step = 0; step < deepest; ++step) {
        const bool passesOn = std::ranges::count(ways, module_[id].op) > 0;
        const uint32_t source = passesOn ? module_[id].operands[0] : module_.onlyValueOf(id);
        if (source == 0) break;
        id = source;
    }
    return module_.decoration(id, spv::DecorationDescriptorSet) == 0u;
}

}  // namespace wavereel::gpu
