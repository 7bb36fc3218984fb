#include "render/compute/stage_function.hpp"

#include <algorithm>
#include <map>

#include "core/once_map.hpp"
#include "render/plan/importing_editor.hpp"
#include "render/plan/linking.hpp"
#include "shaderlab/program.hpp"
#include "shaders/raster/raster.h"

namespace wavereel {
namespace {

using shaderlab::Code;
using shaderlab::Instruction;

struct Obstacle {
    std::string what;
};

void refuseCapability(uint32_t capability) {
    if (capability == spv::CapabilityGeometry) throw Obstacle{"a geometry stage or SV_PrimitiveID"};
    if (capability == spv::CapabilityTessellation) throw Obstacle{"tessellation"};
    if (capability >= spv::CapabilityGroupNonUniform && capability <= spv::CapabilityGroupNonUniformQuad)
        throw Obstacle{"wave intrinsics"};
    if (capability == spv::CapabilityInterpolationFunction || capability == spv::CapabilitySampleRateShading)
        throw Obstacle{"a value at one sample"};
}

uint32_t placeOfBuiltIn(uint32_t builtIn) {
    switch (builtIn) {
        case spv::BuiltInPosition:
        case spv::BuiltInFragCoord: return PLACE_POSITION;
        case spv::BuiltInVertexIndex: return PLACE_VERTEX;
        case spv::BuiltInInstanceIndex: return PLACE_INSTANCE;
        case spv::BuiltInFrontFacing: return PLACE_FRONT;
        case spv::BuiltInSampleMask: return PLACE_COVERAGE;
        case spv::BuiltInFragDepth: return PLACE_DEPTH;
        default: throw Obstacle{"a system value other than a position, depth, face, vertex or instance"};
    }
}

bool isArithmetic(spv::Op op) {
    return (op >= spv::OpFNegate && op <= spv::OpDot) || op == spv::OpExtInst;
}

class StageRewriter : ImportingEditor {
public:
    explicit StageRewriter(const gpu::ShaderStage& stage) : ImportingEditor(stage.spirv), kind_(stage.kind) {}

    StageFunction run() {
        const uint32_t entry = entryPoint()->operands[1];
        rewriteGlobals();
        Code body;
        for (const Instruction& instruction : std::exchange(functions, {})) rewrite(instruction, body);
        renameSplitBlocks(body);
        defineRunStage(entry, body);
        functions.insert(functions.end(), body.begin(), body.end());  // After the imports.
        result_.spirv = words();
        // As after a discard in a loop's header, which cannot be split.
        if (!isValidLibrary(result_.spirv)) throw Obstacle{"control flow that does not fit a kernel"};
        return std::move(result_);
    }

private:
    uint32_t storageOf(uint32_t id) const {
        return original[id].op == spv::OpVariable ? original[id].operands[0] : uint32_t{spv::StorageClassMax};
    }

    bool isInterface(uint32_t id) const {
        return storageOf(id) == spv::StorageClassInput || storageOf(id) == spv::StorageClassOutput;
    }

    /// Inputs and outputs become plain variables. A kernel has push constants of its own.
    void rewriteGlobals() {
        std::erase_if(globals, [&](const Instruction& global) {
            return global.op == spv::OpEntryPoint || global.op == spv::OpExecutionMode || global.op == spv::OpName ||
                   global.op == spv::OpMemberName || (global.op == spv::OpDecorate && isInterface(global.operands[0]));
        });
        std::vector<uint32_t> pushed;
        for (auto& [op, operands] : globals) {
            if (op == spv::OpCapability) refuseCapability(operands[0]);
            if (op != spv::OpTypePointer && op != spv::OpVariable) continue;
            uint32_t& storage = operands[op == spv::OpVariable ? 2 : 1];
            if (storage == spv::StorageClassInput || storage == spv::StorageClassOutput)
                storage = spv::StorageClassPrivate;
            if (storage != spv::StorageClassPushConstant) continue;
            storage = spv::StorageClassUniform;
            if (op == spv::OpVariable) pushed.push_back(operands[1]);
        }
        for (const uint32_t block : pushed) {
            decorate(block, spv::DecorationDescriptorSet, {shaderlab::resourceSet});
            decorate(block, spv::DecorationBinding, {PASS_BINDING});
        }
    }

    /// The derivative of the first `width` components of a value.
    uint32_t changeOf(Code& code, uint32_t value, uint32_t width, uint32_t manner) {
        result_.traits |= TRAIT_DERIVATIVES;
        const uint32_t four = vectorOf(floatType(), 4);
        const uint32_t whole = resized(code, value, floatType(), original.partsOf(original[value].type), 4);
        const uint32_t change = call(code, "changeOf", four, {{four, whole}, {uintType(), constant(manner)}});
        return resized(code, change, floatType(), 4, width);
    }

    void rewriteDerivative(const Instruction& instruction, Code& code) {
        // Plain, fine and coarse, each as x, y and their sum. Drivers take plain for fine.
        const uint32_t number = instruction.op - spv::OpDPdx;
        const uint32_t coarse = number / 3 == 2 ? CHANGE_COARSE : 0;
        const uint32_t resultType = instruction.operands[0];
        const auto along = [&](uint32_t axis) {
            return changeOf(code, instruction.operands[2], original.partsOf(resultType), coarse | axis);
        };
        if (number % 3 < 2) {
            const uint32_t change = along(number % 3 == 0 ? 0 : CHANGE_IN_Y);
            return code.push_back({spv::OpCopyObject, {resultType, instruction.operands[1], change}});
        }
        const uint32_t x = callGlsl(code, resultType, GLSLstd450FAbs, along(0));
        const uint32_t y = callGlsl(code, resultType, GLSLstd450FAbs, along(CHANGE_IN_Y));
        code.push_back({spv::OpFAdd, {resultType, instruction.operands[1], x, y}});
    }

    void rewriteSample(Instruction sample, Code& code) {
        const uint32_t width = gradientWidthOf(sample);
        giveGradients(code, sample,
                      {changeOf(code, sample.operands[3], width, CHANGE_COARSE),
                       changeOf(code, sample.operands[3], width, CHANGE_COARSE | CHANGE_IN_Y)});
        code.push_back(std::move(sample));
    }

    /// All the user's calls are inlined, so returning leaves the stage.
    void rewriteDiscard(Code& code) {
        result_.traits |= TRAIT_DISCARDS;
        const uint32_t mayStop = call(code, "discardFragment", boolType(), {});
        const uint32_t stop = newId();
        const uint32_t rest = lastParts_[block_] = newId();
        code.insert(code.end(), {{spv::OpSelectionMerge, {rest, spv::SelectionControlMaskNone}},
                                 {spv::OpBranchConditional, {mayStop, stop, rest}},
                                 {spv::OpLabel, {stop}},
                                 {spv::OpReturn, {}},
                                 {spv::OpLabel, {rest}}});
    }

    void rewrite(const Instruction& instruction, Code& code) {
        const spv::Op op = instruction.op;
        if (op >= spv::OpDPdx && op <= spv::OpFwidthCoarse) return rewriteDerivative(instruction, code);
        if (op == spv::OpImageSampleImplicitLod) return rewriteSample(instruction, code);
        if (op == spv::OpDemoteToHelperInvocation) return rewriteDiscard(code);
        if (op == spv::OpKill || op == spv::OpTerminateInvocation) {
            rewriteDiscard(code);
            return code.push_back({spv::OpReturn, {}});
        }
        if (op == spv::OpImageQueryLod) throw Obstacle{"CalculateLevelOfDetail"};
        if (op >= spv::OpImageSampleDrefImplicitLod && op <= spv::OpImageSampleProjDrefExplicitLod)
            throw Obstacle{"a comparing sampler"};
        if (op == spv::OpLabel) block_ = instruction.operands[0];
        // Two passes must land on the same depth, whatever else their vertex stages compute.
        if (kind_ == VK_SHADER_STAGE_VERTEX_BIT && isArithmetic(op))
            decorate(instruction.operands[1], spv::DecorationNoContraction);
        code.push_back(instruction);
    }

    void renameSplitBlocks(Code& code) const {
        for (auto& [op, operands] : code) {
            for (size_t at = 3; op == spv::OpPhi && at < operands.size(); at += 2) {
                if (lastParts_.contains(operands[at])) operands[at] = lastParts_.at(operands[at]);
            }
        }
    }

    /// What an input or output holds. The sample mask holds it as an array of one.
    uint32_t valueTypeOf(uint32_t variable) const {
        const uint32_t pointee = original.pointee(original[variable]);
        const bool isMask = original.decoration(variable, spv::DecorationBuiltIn) == spv::BuiltInSampleMask;
        return isMask ? original[pointee].operands[0] : pointee;
    }

    uint32_t placeOf(uint32_t variable) const {
        const uint32_t pointee = valueTypeOf(variable);
        const gpu::SpirvModule::Instruction& scalar = original.scalarOf(pointee);
        const bool is32Bits =
            (scalar.op == spv::OpTypeInt || scalar.op == spv::OpTypeFloat) && scalar.operands[0] == 32;
        if (original[pointee].op == spv::OpTypeMatrix || (!is32Bits && scalar.op != spv::OpTypeBool))
            throw Obstacle{"other than 32-bit numbers between stages"};
        const std::optional<uint32_t> location = original.decoration(variable, spv::DecorationLocation);
        return location ? *location : placeOfBuiltIn(original.decoration(variable, spv::DecorationBuiltIn).value());
    }

    void readInput(Code& code, uint32_t variable) {
        const uint32_t place = placeOf(variable);
        if (place < PLACE_POSITION) result_.locations |= 1u << place;
        const auto bitFor = [&](spv::Decoration kind, uint32_t bit) {
            return original.decoration(variable, kind) ? bit : 0;
        };
        const uint32_t manner = bitFor(spv::DecorationNoPerspective, READ_NO_PERSPECTIVE) |
                                bitFor(spv::DecorationCentroid, READ_CENTROID) | bitFor(spv::DecorationFlat, READ_FLAT);
        const uint32_t pointee = valueTypeOf(variable);
        uint32_t bits = call(code, "readInput", vectorOf(uintType(), 4),
                             {{uintType(), constant(place)}, {uintType(), constant(manner)}});
        bits = resized(code, bits, uintType(), 4, original.partsOf(pointee));
        uint32_t value = pointee == boolType() ? emit(code, spv::OpINotEqual, pointee, {bits, constant(0)})
                                               : emit(code, spv::OpBitcast, pointee, {bits});
        if (place == PLACE_COVERAGE)
            value = emit(code, spv::OpCompositeConstruct, original.pointee(original[variable]), {value});
        code.push_back({spv::OpStore, {variable, value}});
    }

    void writeOutput(Code& code, uint32_t variable) {
        const uint32_t place = placeOf(variable);
        if (place == PLACE_DEPTH) result_.traits |= TRAIT_OWN_DEPTH;
        const uint32_t pointee = original.pointee(original[variable]);
        const uint32_t width = original.partsOf(pointee);
        const uint32_t value = emit(code, spv::OpLoad, pointee, {variable});
        const uint32_t bits = emit(code, spv::OpBitcast, vectorOf(uintType(), width), {value});
        call(code, "writeOutput", voidType(),
             {{uintType(), constant(place)}, {vectorOf(uintType(), 4), resized(code, bits, uintType(), width, 4)}});
    }

    void defineRunStage(uint32_t entry, Code& code) {
        giveLinkage(*this, beginFunction(code), stageFunctionName, spv::LinkageTypeExport);
        for (const auto& [op, resultType, id, operands] : original.instructions()) {
            if (op != spv::OpVariable) continue;
            if (operands[0] == spv::StorageClassInput) readInput(code, id);
            // One thread runs the stage many times, and each must start afresh.
            if (operands[0] == spv::StorageClassPrivate && operands.size() > 1)
                code.push_back({spv::OpStore, {id, operands[1]}});
        }
        emit(code, spv::OpFunctionCall, voidType(), {entry});
        for (const auto& [op, resultType, id, operands] : original.instructions()) {
            if (op == spv::OpVariable && operands[0] == spv::StorageClassOutput) writeOutput(code, id);
        }
        shaderlab::endFunction(code);
    }

    VkShaderStageFlagBits kind_;
    StageFunction result_;
    uint32_t block_ = 0;                      ///< The original label of the block being rewritten.
    std::map<uint32_t, uint32_t> lastParts_;  ///< For each block that was split, the label of its last part.
};

}  // namespace

const StageFunction& functionOf(const gpu::ShaderStage& stage) {
    static OnceMap<Hash, StageFunction> functions;
    return functions.get(stage.hash, [&] {
        try {
            return StageRewriter(stage).run();
        } catch (const Obstacle& obstacle) {
            return StageFunction{.obstacle = obstacle.what};
        }
    });
}

}  // namespace wavereel
