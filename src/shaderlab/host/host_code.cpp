#include "shaderlab/host/host_code.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <spirv/unified1/GLSL.std.450.h>

#include "core/once_map.hpp"
#include "shaderlab/host/host_types.hpp"
#include "shaderlab/host/steps.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr size_t mostHeldNumbers = 4'000'000;

bool hasAny(const std::vector<bool>& marks, Words words) {
    const auto first = marks.begin() + words.first;
    return std::find(first, first + words.count, true) != first + words.count;
}

bool givesValue(spv::Op op) {
    bool hasResult = false;
    bool hasType = false;
    spv::HasResultAndType(op, &hasResult, &hasType);
    return hasType;
}

/// Drops the steps that do not lead to what is wanted, and jumps over those alone. A step that cannot run leaves its
/// result zero.
void dropIdleSteps(HostCode& code, const std::vector<Words>& wanted) {
    std::vector<bool>& isRead = code.isRead;
    isRead.resize(code.memory.size());
    const auto markRead = [&](Words words) { std::fill_n(isRead.begin() + words.first, words.count, true); };
    std::ranges::for_each(wanted, markRead);
    std::vector<bool> isNeeded(code.steps.size());
    const auto matters = [&](size_t index) {
        const Step& step = code.steps[index];
        if (step.run != steps::jump) return step.run == steps::emit || code.reads(step.result);
        const auto from = static_cast<uint32_t>(index);
        return step.literal <= from || hasAny(isNeeded, {from, step.literal - from});
    };
    for (bool changed = true; std::exchange(changed, false);) {
        for (size_t index = code.steps.size(); index-- > 0;) {
            if (isNeeded[index] || !matters(index)) continue;
            std::ranges::for_each(code.steps[index].operands, markRead);
            isNeeded[index] = changed = true;
        }
    }

    std::vector<Step> kept;
    std::vector<uint32_t> places;
    for (size_t index = 0; index < code.steps.size(); ++index) {
        places.push_back(static_cast<uint32_t>(kept.size()));
        if (!isNeeded[index]) continue;
        if (code.steps[index].run != nullptr) kept.push_back(code.steps[index]);
        if (code.steps[index].run == nullptr) code.isComplete = false;
    }
    places.push_back(static_cast<uint32_t>(kept.size()));
    for (Step& step : kept) {
        if (step.run == steps::jump) step.literal = places[step.literal];
    }
    code.steps = std::move(kept);
}

/// Follows the pass's matrix through the steps, to see whether any does more than multiply by it or move the product.
bool altersClipPosition(const HostCode& code) {
    const auto pass = code.blocks.find(HostCode::pushConstants);
    if (pass == code.blocks.end()) return false;
    std::vector<bool> isProjected(code.memory.size());
    std::fill_n(isProjected.begin() + pass->second.words.first, 16, true);
    const auto holdsAny = [&](Words words) { return hasAny(isProjected, words); };
    constexpr std::array<Step::Run, 5> carriers{steps::copy, steps::load, steps::store, steps::multiply, steps::emit};
    for (bool changed = true; std::exchange(changed, false);) {
        for (const Step& step : code.steps) {
            if (std::ranges::none_of(step.operands, holdsAny)) continue;
            if (std::ranges::count(carriers, step.run) == 0) return true;
            for (uint32_t part = 0; part < step.result.count; ++part) {
                if (isProjected[step.result.first + part]) continue;
                if (step.run == steps::copy && !isProjected[step.operands[0].first + part]) continue;
                isProjected[step.result.first + part] = changed = true;
            }
        }
    }
    return false;
}

/// Turns a finished module, which has one function, into steps.
class Lowering {
public:
    HostCode run(const std::vector<Instruction>& module) {
        for (const Instruction& instruction : module) declare(instruction);
        for (const Instruction& instruction : module) lower(instruction);
        labels_[endLabel] = static_cast<uint32_t>(code_.steps.size());
        for (Step& step : code_.steps) {
            if (step.run == steps::jump) step.literal = labels_.at(step.literal);
        }
        std::vector<Words> wanted{code_.builtIns[spv::BuiltInPosition]};
        for (const auto& [location, words] : code_.outputs) {
            if (wanted[0].count == 0) wanted.push_back(words);
        }
        dropIdleSteps(code_, wanted);
        code_.altersClipPosition = altersClipPosition(code_);
        return std::move(code_);
    }

private:
    using Operands = std::span<const uint32_t>;

    static constexpr uint32_t endLabel = 0;

    struct Value {
        uint32_t type = 0;
        Words words;
    };

    struct Pointer {
        uint32_t type = 0;          ///< What it points to.
        Words variable;             ///< All that it could point into.
        std::optional<Words> base;  ///< Where an index is known only as it runs, the address so far.
        uint32_t offset = 0;        ///< From that, or else the address itself.
    };

    /// What a block leaves for a phi of the block after it.
    struct Handover {
        Words into;
        uint32_t value = 0;
    };

    Words allocate(uint32_t count) {
        const auto first = static_cast<uint32_t>(code_.memory.size());
        if (size_t{first} + count > mostHeldNumbers) {
            throw InputError(
                fmt::format("the shader of a surface that is followed holds more than {} numbers", mostHeldNumbers));
        }
        code_.memory.resize(first + count);
        return {first, count};
    }

    Words literal(uint32_t number) {
        code_.memory.push_back(number);
        return {static_cast<uint32_t>(code_.memory.size()) - 1, 1};
    }

    Words wordsOfId(uint32_t id) const { return values_.at(id).words; }

    void addCopy(Words into, Words from) { code_.steps.push_back({steps::copy, into, {from.part(0, into.count)}}); }

    void addStore(const Pointer& pointer, Words value) {
        if (!pointer.base) return addCopy({pointer.offset, value.count}, value);
        code_.steps.push_back({steps::store, pointer.variable, {addressOf(pointer), value}});
    }

    void addJump(uint32_t label, Words value = {}, Words equal = {}) {
        code_.steps.push_back({steps::jump, {}, {value, equal}, label});
    }

    /// Gives every value its place first, since a phi names values that come later.
    void declare(const Instruction& instruction) {
        const auto& [op, operands] = instruction;
        types_.note(instruction);
        if (!givesValue(op)) return;
        values_[operands[1]] = {operands[0], allocate(types_[operands[0]].words)};
        if (op != spv::OpPhi) return;
        const Words arriving = arrivals_[operands[1]] = allocate(types_[operands[0]].words);
        for (size_t at = 2; at < operands.size(); at += 2)
            handovers_[operands[at + 1]].push_back({arriving, operands[at]});
    }

    void lower(const Instruction& instruction) {
        const Operands operands = instruction.operands;
        if (!givesValue(instruction.op)) return lowerStatement(instruction.op, operands);
        const Value& result = values_.at(operands[1]);
        if (types_[result.type].isForeign) return code_.steps.push_back({.result = result.words});
        if (instruction.op == spv::OpSpecConstantOp)
            return lowerValue(static_cast<spv::Op>(operands[2]), operands[1], operands.subspan(3));
        lowerValue(instruction.op, operands[1], operands.subspan(2));
    }

    void lowerStatement(spv::Op op, Operands operands) {
        if (op >= spv::OpBranch && op <= spv::OpSwitch) {
            for (const auto& [into, value] : handovers_[block_]) addCopy(into, wordsOfId(value));
        }
        switch (op) {
            case spv::OpLabel:
                block_ = operands[0];
                labels_[block_] = static_cast<uint32_t>(code_.steps.size());
                return;
            case spv::OpBranch: return addJump(operands[0]);
            case spv::OpBranchConditional: addJump(operands[2], wordsOfId(operands[0])); return addJump(operands[1]);
            case spv::OpSwitch:
                for (size_t at = 2; at + 1 < operands.size(); at += 2)
                    addJump(operands[at + 1], wordsOfId(operands[0]), literal(operands[at]));
                return addJump(operands[1]);
            case spv::OpReturn:
            case spv::OpUnreachable: return addJump(endLabel);
            case spv::OpEmitVertex:
                return code_.steps.push_back({steps::emit, {}, {code_.builtIns[spv::BuiltInPosition]}});
            case spv::OpStore: return addStore(pointers_.at(operands[0]), wordsOfId(operands[1]));
            default: return;
        }
    }

    void lowerValue(spv::Op op, uint32_t id, Operands operands) {
        const Words result = wordsOfId(id);
        const auto operand = [&](size_t index) { return wordsOfId(operands[index]); };
        const auto lengthOf = [&](size_t index) { return types_[values_.at(operands[index]).type].length; };
        const auto addProduct = [&](uint32_t inner) {
            code_.steps.push_back({steps::multiply, result, {operand(0), operand(1)}, inner});
        };
        switch (op) {
            case spv::OpFunction:
            case spv::OpUndef:
            case spv::OpConstantNull:
            case spv::OpConstantFalse: return;
            case spv::OpConstantTrue: code_.memory[result.first] = 1; return;
            case spv::OpConstant:
            case spv::OpSpecConstant: code_.memory[result.first] = operands[0]; return;
            case spv::OpConstantComposite:
            case spv::OpSpecConstantComposite:
            case spv::OpCompositeConstruct:
            case spv::OpSampledImage: return construct(result, operands, op == spv::OpConstantComposite);
            case spv::OpVariable: return addVariable(id, operands);
            case spv::OpAccessChain:
            case spv::OpInBoundsAccessChain:
                pointers_[id] = follow(pointers_.at(operands[0]), operands.subspan(1));
                return;
            case spv::OpArrayLength: return addCopy(result, pointers_.at(operands[0]).variable.part(1, 1));
            case spv::OpLoad: {
                const Pointer& pointer = pointers_.at(operands[0]);
                if (!pointer.base) return addCopy(result, {pointer.offset});
                return code_.steps.push_back({steps::load, result, {addressOf(pointer), pointer.variable}});
            }
            case spv::OpPhi: return addCopy(result, arrivals_.at(id));
            case spv::OpCompositeExtract: return addCopy(result, partOf(operands[0], operands.subspan(1)));
            case spv::OpCompositeInsert:
                addCopy(result, operand(1));
                return addCopy(partOf(id, operands.subspan(2)), operand(0));
            case spv::OpVectorShuffle: return shuffle(result, operand(0), operand(1), operands.subspan(2));
            case spv::OpVectorExtractDynamic: {
                const Pointer vector{values_.at(operands[0]).type, operand(0), {}, operand(0).first};
                const Pointer part = follow(vector, operands.subspan(1));
                return code_.steps.push_back({steps::load, result, {addressOf(part), part.variable}});
            }
            case spv::OpVectorInsertDynamic: {
                addCopy(result, operand(0));
                const Pointer part = follow({values_.at(id).type, result, {}, result.first}, operands.subspan(2));
                return code_.steps.push_back({steps::store, result, {addressOf(part), operand(1)}});
            }
            case spv::OpTranspose: return transpose(result, operand(0), lengthOf(0));
            case spv::OpDot:
            case spv::OpVectorTimesMatrix:
            case spv::OpMatrixTimesVector:
            case spv::OpMatrixTimesMatrix: return addProduct(lengthOf(0));
            case spv::OpOuterProduct: return addProduct(1);
            case spv::OpImageSampleExplicitLod: return addLookUp(steps::sample, result, operands);
            case spv::OpImageFetch: return addLookUp(steps::fetch, result, operands);
            case spv::OpExtInst:
                if (operands[1] == GLSLstd450ModfStruct) {
                    const uint32_t count = result.count / 2;
                    return addModf(result.part(0, count), result.part(count, count), operand(2));
                }
                if (operands[1] == GLSLstd450Modf) {
                    const Words whole = allocate(result.count);
                    addModf(result, whole, operand(2));
                    return addStore(pointers_.at(operands[3]), whole);
                }
                return addPlain(steps::ofExtended(operands[1]), result, operands.subspan(2));
            default: return addPlain(steps::ofInstruction(op), result, operands);
        }
    }

    void addPlain(Step::Run run, Words result, Operands operands) {
        Step& step = code_.steps.emplace_back(Step{run, result});
        for (size_t index = 0; run != nullptr && index < operands.size(); ++index)
            step.operands.at(index) = wordsOfId(operands[index]);
    }

    void addModf(Words fraction, Words whole, Words value) {
        code_.steps.push_back({steps::ofExtended(GLSLstd450Trunc), whole, {value}});
        code_.steps.push_back({steps::ofInstruction(spv::OpFSub), fraction, {value, whole}});
    }

    /// Gradients count as the finest level.
    void addLookUp(Step::Run run, Words result, Operands operands) {
        Step step{run, result, {wordsOfId(operands[0]), wordsOfId(operands[1])}};
        const uint32_t given = operands.size() > 2 ? operands[2] : 0;
        if ((given & spv::ImageOperandsLodMask) != 0) step.operands[2] = wordsOfId(operands[3]);
        if ((given & spv::ImageOperandsConstOffsetMask) != 0) step.operands[3] = wordsOfId(operands.back());
        code_.steps.push_back(step);
    }

    void construct(Words result, Operands parts, bool isConstant) {
        for (const uint32_t id : parts) {
            const Words part = wordsOfId(id);
            if (isConstant)
                std::copy_n(code_.memory.begin() + part.first, part.count, code_.memory.begin() + result.first);
            if (!isConstant) addCopy(result.part(0, part.count), part);
            result.first += part.count;
        }
    }

    void shuffle(Words result, Words first, Words second, Operands choices) {
        for (uint32_t part = 0; part < result.count; ++part) {
            const uint32_t chosen = choices[part];
            if (chosen == UINT32_MAX) continue;
            addCopy(result.part(part, 1),
                    chosen < first.count ? first.part(chosen, 1) : second.part(chosen - first.count, 1));
        }
    }

    void transpose(Words result, Words matrix, uint32_t columns) {
        const uint32_t rows = matrix.count / columns;
        for (uint32_t part = 0; part < result.count; ++part)
            addCopy(result.part(part, 1), matrix.part(part % columns * rows + part / columns, 1));
    }

    Words partOf(uint32_t id, Operands indices) const {
        Value value = values_.at(id);
        for (const uint32_t index : indices) {
            const HostTypes::Part part = types_.partOf(value.type, index);
            value = {part.type, value.words.part(part.offset, types_[part.type].words)};
        }
        return value.words;
    }

    Pointer follow(Pointer pointer, Operands indices) {
        for (const uint32_t index : indices) {
            const HostTypes::Type& whole = types_[pointer.type];
            const bool isBuffer = whole.op == spv::OpTypeRuntimeArray;
            if (const std::optional<uint32_t> known = types_.constant(index); known && !isBuffer) {
                const HostTypes::Part part = types_.partOf(pointer.type, *known);
                pointer.type = part.type;
                pointer.offset += part.offset;
                continue;
            }
            const Words length = isBuffer ? pointer.variable.part(1, 1) : literal(whole.length);
            const Words from = addressOf(pointer);
            pointer = {whole.parts[0], pointer.variable, allocate(1)};
            code_.steps.push_back(
                {steps::index, *pointer.base, {from, wordsOfId(index), length}, types_[pointer.type].words});
        }
        return pointer;
    }

    Words addressOf(const Pointer& pointer) {
        if (!pointer.base) return literal(pointer.offset);
        if (pointer.offset == 0) return *pointer.base;
        const Words sum = allocate(1);
        code_.steps.push_back({steps::ofInstruction(spv::OpIAdd), sum, {*pointer.base, literal(pointer.offset)}});
        return sum;
    }

    void addVariable(uint32_t id, Operands operands) {
        const uint32_t storage = operands[0];
        const uint32_t type = types_[values_.at(id).type].parts[0];
        const uint32_t binding = types_.decoration(id, spv::DecorationBinding).value_or(HostCode::pushConstants);
        const bool isOwn = types_.decoration(id, spv::DecorationDescriptorSet).value_or(resourceSet) == resourceSet;
        if (storage == spv::StorageClassStorageBuffer) {
            const uint32_t array = types_[type].parts[0];
            const Words header = allocate(2);
            code_.blocks[binding] = {header, types_.bytesOf(types_[array].parts[0]),
                                     *types_.decoration(array, spv::DecorationArrayStride)};
            pointers_[id] = {type, header, header.part(0, 1)};
            return;
        }

        const Words words = allocate(types_[type].words);
        pointers_[id] = {type, words, {}, words.first};
        if (operands.size() > 1) addCopy(words, wordsOfId(operands[1]));
        if (!isOwn) {
            code_.steps.push_back({.result = words});
        } else if (storage == spv::StorageClassUniform || storage == spv::StorageClassPushConstant) {
            code_.blocks[binding] = {words, types_.bytesOf(type)};
        } else if (storage == spv::StorageClassUniformConstant) {
            code_.memory[words.first] = binding;
            if (types_[type].op == spv::OpTypeImage) code_.images[binding] = words;
        } else if (const auto builtIn = types_.decoration(id, spv::DecorationBuiltIn)) {
            code_.builtIns[*builtIn] = words;
        } else if (const auto location = types_.decoration(id, spv::DecorationLocation)) {
            (storage == spv::StorageClassInput ? code_.inputs : code_.outputs)[*location] = words;
        }
    }

    HostCode code_;
    HostTypes types_;
    std::map<uint32_t, Value> values_;
    std::map<uint32_t, Pointer> pointers_;
    std::map<uint32_t, Words> arrivals_;                   ///< By phi.
    std::map<uint32_t, std::vector<Handover>> handovers_;  ///< By block.
    std::map<uint32_t, uint32_t> labels_;                  ///< Each block's first step.
    uint32_t block_ = 0;
};

}  // namespace

bool HostCode::reads(Words words) const {
    return hasAny(isRead, words);
}

const HostCode& hostCodeOf(const Stage& stage) {
    static OnceMap<Hash, HostCode> made;
    return made.get(stage.hash, [&] { return Lowering().run(instructionsOf(stage.spirv)); });
}

}  // namespace wavereel::shaderlab
