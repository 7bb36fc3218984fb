#include "render/plan/moving_stages.hpp"

#include <algorithm>
#include <list>

#include <fmt/format.h>
#include <spirv-tools/libspirv.hpp>

#include "core/error.hpp"
#include "core/once_map.hpp"
#include "render/plan/importing_editor.hpp"
#include "shaderlab/program.hpp"
#include "shaders/aov/aov.h"
#include "shaders/interface.h"

namespace wavereel {
namespace {

using shaderlab::Code;
using shaderlab::Instruction;

static_assert(shaderlab::loopAlarmBinding < AOV_BLOCK_BINDING && AOV_BLOCK_BINDING < firstLaterBinding);

/// For each location between two stages that has a twin, the twin's.
using TwinLocations = std::map<uint32_t, uint32_t>;

/// For each of a module's instructions, which of its operands are ids.
std::vector<std::vector<size_t>> idOperandsOf(std::string_view spirv) {
    using Places = std::vector<std::vector<size_t>>;
    const auto note = [](void* all, const spv_parsed_instruction_t* instruction) {
        std::vector<size_t>& places = static_cast<Places*>(all)->emplace_back();
        for (const spv_parsed_operand_t& operand : std::span(instruction->operands, instruction->num_operands)) {
            if (operand.type == SPV_OPERAND_TYPE_ID || operand.type == SPV_OPERAND_TYPE_TYPE_ID ||
                operand.type == SPV_OPERAND_TYPE_RESULT_ID)
                places.push_back(operand.offset - 1);
        }
        return SPV_SUCCESS;
    };
    const std::vector<uint32_t> words = shaderlab::wordsOf(spirv);
    const spvtools::Context context(SPV_ENV_UNIVERSAL_1_6);
    Places places;
    if (spvBinaryParse(context.CContext(), &places, words.data(), words.size(), nullptr, note, nullptr) != SPV_SUCCESS)
        throw std::logic_error("reading a stage that was valid");
    return places;
}

class StageDoubler : ImportingEditor {
public:
    /// `locations` are those of its inputs, and become those of its outputs.
    StageDoubler(const gpu::ShaderStage& stage, bool isLast, TwinLocations& locations, MovingStages& result)
        : ImportingEditor(stage.spirv), idOperands_(idOperandsOf(stage.spirv)), isLast_(isLast), result_(result) {
        idOperands_.erase(idOperands_.begin(), idOperands_.begin() + std::ssize(globals));
        inputs_ = std::exchange(locations, isLast ? TwinLocations() : twinsOfOutputs(stage.shaderName));
        outputs_ = locations;
    }

    std::vector<uint32_t> run() {
        const uint32_t entry = entryPoint()->operands[1];
        makeTwins();
        Code later = twinFunctions();
        const std::optional<uint32_t> mostVertices = mostEmitted();
        if (mostVertices) pairEmittedVertices(later, *mostVertices);
        functions.insert(functions.end(), later.begin(), later.end());

        const uint32_t both = beginFunction(functions);
        const bool shiftsAtEnd = isLast_ && !mostVertices;
        emit(functions, spv::OpFunctionCall, voidType(), {twins_.at(entry)});
        const uint32_t laterPosition = shiftsAtEnd ? loadPosition(functions) : 0;
        emit(functions, spv::OpFunctionCall, voidType(), {entry});
        if (shiftsAtEnd) storeShift(functions, laterPosition);
        shaderlab::endFunction(functions);

        entryPoint()->operands[1] = both;
        for (auto& [op, operands] : globals) {
            if (op == spv::OpExecutionMode) operands[0] = both;
        }
        return words();
    }

private:
    using Original = gpu::SpirvModule::Instruction;

    static bool isOutput(const Original& each) {
        return each.op == spv::OpVariable && each.operands[0] == spv::StorageClassOutput;
    }

    static bool isOfUniforms(uint32_t storage) {
        return storage == spv::StorageClassUniform || storage == spv::StorageClassPushConstant;
    }

    TwinLocations twinsOfOutputs(std::string_view shaderName) const {
        constexpr uint32_t mostVectors = 14;  // With their twins, 28 of 32, which leaves room for what is built in.
        TwinLocations twins;
        for (const Original& each : original.instructions()) {
            const auto location = isOutput(each) ? original.decoration(each.id, spv::DecorationLocation) : std::nullopt;
            if (location) twins[*location] = *location;
        }
        const uint32_t count = twins.empty() ? 0 : twins.rbegin()->first + 1;
        if (count > mostVectors) {
            throw InputError(
                fmt::format("the shader \"{}\" hands {} vectors to a tessellation or geometry function, and the motion "
                            "pass can follow at most {}; use fewer, or leave motion out of --passes",
                            shaderName, count, mostVectors));
        }
        for (auto& [location, twin] : twins) twin += count;
        return twins;
    }

    /// For all that the functions define, and the globals that they name which differ between the instants. Outputs
    /// without a twin are written twice, and the present instant comes last.
    void makeTwins() {
        std::set<uint32_t> named;
        for (size_t index = 0; index < functions.size(); ++index) {
            for (const size_t place : idOperands_[index]) named.insert(functions[index].operands[place]);
        }
        bool inFunctions = false;
        for (const Original& each : original.instructions()) {
            inFunctions |= each.op == spv::OpFunction;
            if (!named.contains(each.id)) continue;
            if (inFunctions) {
                twins_[each.id] = newId();
            } else if (each.op == spv::OpTypePointer && isOfUniforms(each.operands[0])) {
                twins_[each.id] = type(spv::OpTypePointer, {spv::StorageClassStorageBuffer, each.operands[1]});
            } else if (each.op == spv::OpVariable) {
                makeTwinOf(each);
            }
        }
        for (const auto& [op, resultType, id, operands] : original.instructions()) {
            if (op != spv::OpDecorate || !twins_.contains(operands[0])) continue;
            const auto kind = static_cast<spv::Decoration>(operands[1]);
            if (kind != spv::DecorationLocation && kind != spv::DecorationBinding &&
                kind != spv::DecorationDescriptorSet && kind != spv::DecorationNonWritable)
                decorate(twins_[operands[0]], kind, {operands.begin() + 2, operands.end()});
        }
    }

    void makeTwinOf(const Original& global) {
        const uint32_t storage = global.operands[0];
        const auto declare = [&](std::vector<uint32_t> storageAndValue) {
            return twins_[global.id] = variable(original.pointee(global), std::move(storageAndValue));
        };
        if (storage == spv::StorageClassPrivate) {
            declare({global.operands.begin(), global.operands.end()});
        } else if (storage == spv::StorageClassInput || storage == spv::StorageClassOutput) {
            const TwinLocations& twins = storage == spv::StorageClassInput ? inputs_ : outputs_;
            const std::optional<uint32_t> location = original.decoration(global.id, spv::DecorationLocation);
            if (location && twins.contains(*location))
                decorate(declare({storage}), spv::DecorationLocation, {twins.at(*location)});
        } else if (const std::optional<uint32_t> binding = laterBindingOf(global)) {
            const bool isTexture = storage == spv::StorageClassUniformConstant;
            const uint32_t twin = declare({isTexture ? storage : uint32_t{spv::StorageClassStorageBuffer}});
            decorate(twin, spv::DecorationDescriptorSet, {shaderlab::resourceSet});
            decorate(twin, spv::DecorationBinding, {*binding});
            if (!isTexture) decorate(twin, spv::DecorationNonWritable);
            (isTexture ? result_.textures : result_.buffers).insert(*binding);
        }
    }

    /// Empty for what both instants share: the view's textures, and a loop's alarm.
    std::optional<uint32_t> laterBindingOf(const Original& resource) const {
        if (resource.operands[0] == spv::StorageClassPushConstant) return laterPassBinding;
        if (original.decoration(resource.id, spv::DecorationDescriptorSet) != shaderlab::resourceSet)
            return resource.operands[0] == spv::StorageClassUniform ? std::optional(laterViewBinding) : std::nullopt;
        const uint32_t binding = original.decoration(resource.id, spv::DecorationBinding).value();
        return binding == shaderlab::loopAlarmBinding ? std::nullopt : std::optional(firstLaterBinding + binding);
    }

    Code twinFunctions() const {
        Code code = functions;
        for (size_t index = 0; index < code.size(); ++index) {
            for (const size_t place : idOperands_[index]) {
                uint32_t& id = code[index].operands[place];
                if (const auto twin = twins_.find(id); twin != twins_.end()) id = twin->second;
            }
        }
        return code;
    }

    /// Empty unless it is a geometry stage.
    std::optional<uint32_t> mostEmitted() const {
        if (std::ranges::count(functions, spv::OpEmitVertex, &Instruction::op) == 0) return std::nullopt;
        for (const auto& [op, operands] : globals) {
            if (op == spv::OpExecutionMode && operands[1] == spv::ExecutionModeOutputVertices) return operands[2];
        }
        return std::nullopt;
    }

    /// The later run keeps its positions instead of emitting them, and the present one takes them in the same order.
    /// A vertex that the later run lacks stays still.
    void pairEmittedVertices(Code& later, uint32_t most) {
        const uint32_t word = uintType();
        const uint32_t four = vectorOf(floatType(), 4);
        const uint32_t list = type(spv::OpTypeArray, {four, constant(most)});
        const uint32_t positions = variable(list, {spv::StorageClassPrivate});
        const uint32_t kept = variable(word, {spv::StorageClassPrivate, constant(0)});
        const uint32_t taken = variable(word, {spv::StorageClassPrivate, constant(0)});
        const auto next = [&](Code& code, uint32_t counter) {
            const uint32_t number = emit(code, spv::OpLoad, word, {counter});
            code.push_back({spv::OpStore, {counter, emit(code, spv::OpIAdd, word, {number, constant(1)})}});
            const uint32_t fits = emit(code, spv::OpULessThan, boolType(), {number, constant(most)});
            const uint32_t index = emit(code, spv::OpSelect, word, {fits, number, constant(most - 1)});
            const uint32_t pointer = type(spv::OpTypePointer, {spv::StorageClassPrivate, four});
            return emit(code, spv::OpAccessChain, pointer, {positions, index});
        };
        for (Instruction& instruction : std::exchange(later, {})) {
            if (instruction.op == spv::OpEmitVertex) {
                const uint32_t place = next(later, kept);
                later.push_back({spv::OpStore, {place, loadPosition(later)}});
            } else if (instruction.op != spv::OpEndPrimitive) {
                later.push_back(std::move(instruction));
            }
        }
        Code& code = functions;
        for (Instruction& instruction : std::exchange(code, {})) {
            if (instruction.op == spv::OpEmitVertex) {
                const uint32_t isPaired =
                    emit(code, spv::OpULessThan, boolType(),
                         {emit(code, spv::OpLoad, word, {taken}), emit(code, spv::OpLoad, word, {kept})});
                const uint32_t paired = emit(code, spv::OpLoad, four, {next(code, taken)});
                storeShift(code, emit(code, spv::OpSelect, four, {isPaired, paired, loadPosition(code)}));
            }
            code.push_back(std::move(instruction));
        }
    }

    /// HLSL gives it a variable, and GLSL the first member of a block.
    uint32_t loadPosition(Code& code) {
        const uint32_t four = vectorOf(floatType(), 4);
        for (const Original& each : original.instructions()) {
            if (!isOutput(each)) continue;
            if (original.decoration(each.id, spv::DecorationBuiltIn) == spv::BuiltInPosition)
                return emit(code, spv::OpLoad, four, {each.id});
            if (original[original.pointee(each)].op != spv::OpTypeStruct) continue;
            const uint32_t pointer = type(spv::OpTypePointer, {spv::StorageClassOutput, four});
            return emit(code, spv::OpLoad, four, {emit(code, spv::OpAccessChain, pointer, {each.id, constant(0)})});
        }
        throw std::logic_error("a stage has no position");
    }

    void storeShift(Code& code, uint32_t laterPosition) {
        const auto first = std::ranges::find_if(original.instructions(), [&](const Original& each) {
            return isOutput(each) && original.decoration(each.id, spv::DecorationLocation) == 0u;
        });
        if (first == original.instructions().end()) throw std::logic_error("a stage has no output at location 0");
        const uint32_t shift = emit(code, spv::OpFSub, vectorOf(floatType(), 4), {laterPosition, loadPosition(code)});
        const uint32_t withoutZ = emit(code, spv::OpVectorShuffle, vectorOf(floatType(), 3), {shift, shift, 0, 1, 3});
        code.push_back({spv::OpStore, {first->id, withoutZ}});
    }

    std::vector<std::vector<size_t>> idOperands_;  ///< Of the functions as they were given.
    bool isLast_;
    MovingStages& result_;
    TwinLocations inputs_;
    TwinLocations outputs_;
    std::map<uint32_t, uint32_t> twins_;  ///< By id.
};

struct KeptMovingStages {
    std::list<std::vector<uint32_t>> modules;
    MovingStages moving;
};

KeptMovingStages doubleStagesOf(const gpu::Program& program) {
    KeptMovingStages kept{.moving = {.inputs = program.inputs}};
    TwinLocations locations;
    for (uint32_t location = 0; location < program.inputs.size(); ++location) {
        if (location > ATTRIBUTE_NORMAL && location < ATTRIBUTE_COPY) continue;
        locations[location] = static_cast<uint32_t>(kept.moving.inputs.size());
        kept.moving.inputs.push_back(program.inputs[location]);
    }
    Hash hash = hashOf("at two instants");  // A stage's twins lie where those before it have put them.
    const size_t count = program.stages.size() - 1;
    for (size_t index = 0; index < count; ++index) {
        const gpu::ShaderStage& stage = program.stages[index];
        const bool isLast = index + 1 == count;
        const std::vector<uint32_t>& words =
            kept.modules.emplace_back(StageDoubler(stage, isLast, locations, kept.moving).run());
        hash = hash.then(stage.hash).then(isLast ? "last" : "");
        kept.moving.stages.push_back({stage.kind, bytesOf(words.data(), words.size()), hash, stage.shaderName});
    }
    return kept;
}

}  // namespace

const MovingStages& movingStagesOf(const gpu::Program& program) {
    static OnceMap<Hash, KeptMovingStages> kept;
    return kept.get(program.hash, [&] { return doubleStagesOf(program); }).moving;
}

}  // namespace wavereel
