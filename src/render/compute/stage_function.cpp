#include "render/compute/stage_function.hpp"

#include <algorithm>
#include <map>

#include <spirv/unified1/GLSL.std.450.h>

#include "core/once_map.hpp"
#include "gpu/spirv_module.hpp"
#include "render/compute/linking.hpp"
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
        case spv::BuiltInFragDepth: return PLACE_DEPTH;
        default: throw Obstacle{"a system value other than a position, depth, face, vertex or instance"};
    }
}

bool isArithmetic(spv::Op op) {
    return (op >= spv::OpFNegate && op <= spv::OpDot) || op == spv::OpExtInst;
}

class StageRewriter : shaderlab::ModuleEditor {
public:
    explicit StageRewriter(const gpu::ShaderStage& stage)
        : ModuleEditor(shaderlab::wordsOf(stage.spirv)), original_(stage.spirv), kind_(stage.kind) {}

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
    uint32_t floatType() { return type(spv::OpTypeFloat, {32}); }

    uint32_t vectorOf(uint32_t scalar, uint32_t width) {
        return width == 1 ? scalar : type(spv::OpTypeVector, {scalar, width});
    }

    uint32_t storageOf(uint32_t id) const {
        return original_[id].op == spv::OpVariable ? original_[id].operands[0] : uint32_t{spv::StorageClassMax};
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

    /// `arguments` pairs each type with a value.
    uint32_t call(Code& code, const std::string& name, uint32_t resultType,
                  const std::vector<std::pair<uint32_t, uint32_t>>& arguments) {
        std::vector<uint32_t> signature{resultType};
        std::vector<uint32_t> operands{imports_[name]};
        for (const auto& [argumentType, value] : arguments) {
            signature.push_back(argumentType);
            operands.push_back(value);
        }
        if (operands[0] == 0) {
            operands[0] = imports_[name] = emit(functions, spv::OpFunction, resultType,
                                                {spv::FunctionControlMaskNone, type(spv::OpTypeFunction, signature)});
            for (const auto& argument : arguments) emit(functions, spv::OpFunctionParameter, argument.first, {});
            functions.push_back({spv::OpFunctionEnd, {}});
            giveLinkage(*this, operands[0], name, spv::LinkageTypeImport);
        }
        return emit(code, spv::OpFunctionCall, resultType, operands);
    }

    /// A scalar or vector with another number of components. Those that it gains mean nothing.
    uint32_t resized(Code& code, uint32_t value, uint32_t scalar, uint32_t from, uint32_t to) {
        if (from == to) return value;
        if (from == 1) return emit(code, spv::OpCompositeConstruct, vectorOf(scalar, to), std::vector(to, value));
        if (to == 1) return emit(code, spv::OpCompositeExtract, scalar, {value, 0});
        std::vector<uint32_t> operands{value, value};
        for (uint32_t index = 0; index < to; ++index) operands.push_back(std::min(index, from - 1));
        return emit(code, spv::OpVectorShuffle, vectorOf(scalar, to), operands);
    }

    /// The derivative of the first `width` components of a value.
    uint32_t changeOf(Code& code, uint32_t value, uint32_t width, uint32_t manner) {
        result_.traits |= TRAIT_DERIVATIVES;
        const uint32_t four = vectorOf(floatType(), 4);
        const uint32_t whole = resized(code, value, floatType(), original_.partsOf(original_[value].type), 4);
        const uint32_t change = call(code, "changeOf", four, {{four, whole}, {uintType(), constant(manner)}});
        return resized(code, change, floatType(), 4, width);
    }

    uint32_t callGlsl(Code& code, uint32_t resultType, GLSLstd450 function, uint32_t argument) {
        const auto set = std::ranges::find(globals, spv::OpExtInstImport, &Instruction::op);
        return emit(code, spv::OpExtInst, resultType, {set->operands[0], function, argument});
    }

    void rewriteDerivative(const Instruction& instruction, Code& code) {
        // Plain, fine and coarse, each as x, y and their sum. Drivers take plain for fine.
        const uint32_t number = instruction.op - spv::OpDPdx;
        const uint32_t coarse = number / 3 == 2 ? CHANGE_COARSE : 0;
        const uint32_t resultType = instruction.operands[0];
        const auto along = [&](uint32_t axis) {
            return changeOf(code, instruction.operands[2], original_.partsOf(resultType), coarse | axis);
        };
        if (number % 3 < 2) {
            const uint32_t change = along(number % 3 == 0 ? 0 : CHANGE_IN_Y);
            return code.push_back({spv::OpCopyObject, {resultType, instruction.operands[1], change}});
        }
        const uint32_t x = callGlsl(code, resultType, GLSLstd450FAbs, along(0));
        const uint32_t y = callGlsl(code, resultType, GLSLstd450FAbs, along(CHANGE_IN_Y));
        code.push_back({spv::OpFAdd, {resultType, instruction.operands[1], x, y}});
    }

    /// A bias of the level is a scale of the gradients.
    void rewriteSample(Instruction sample, Code& code) {
        constexpr size_t maskAt = 4;
        std::vector<uint32_t>& operands = sample.operands;
        const uint32_t image = original_[original_[operands[2]].type].operands[0];
        const uint32_t width = original_[image].operands[1] == spv::Dim2D ? 2 : 3;
        if (operands.size() == maskAt) operands.push_back(0);

        std::array gradients{changeOf(code, operands[3], width, CHANGE_COARSE),
                             changeOf(code, operands[3], width, CHANGE_COARSE | CHANGE_IN_Y)};
        if ((operands[maskAt] & spv::ImageOperandsBiasMask) != 0) {
            const uint32_t scale = callGlsl(code, floatType(), GLSLstd450Exp2, operands[maskAt + 1]);
            for (uint32_t& gradient : gradients)
                gradient = emit(code, spv::OpVectorTimesScalar, vectorOf(floatType(), width), {gradient, scale});
            operands.erase(operands.begin() + maskAt + 1);
        }
        operands[maskAt] = (operands[maskAt] & ~uint32_t{spv::ImageOperandsBiasMask}) | spv::ImageOperandsGradMask;
        operands.insert(operands.begin() + maskAt + 1, gradients.begin(), gradients.end());
        code.push_back({spv::OpImageSampleExplicitLod, std::move(operands)});
    }

    /// Every call is inlined in a stage that discards, so returning leaves it.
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

    uint32_t placeOf(uint32_t variable) const {
        const uint32_t pointee = original_.pointee(original_[variable]);
        const gpu::SpirvModule::Instruction& scalar = original_.scalarOf(pointee);
        const bool is32Bits =
            (scalar.op == spv::OpTypeInt || scalar.op == spv::OpTypeFloat) && scalar.operands[0] == 32;
        if (original_[pointee].op == spv::OpTypeMatrix || (!is32Bits && scalar.op != spv::OpTypeBool))
            throw Obstacle{"other than 32-bit numbers between stages"};
        const std::optional<uint32_t> location = original_.decoration(variable, spv::DecorationLocation);
        return location ? *location : placeOfBuiltIn(original_.decoration(variable, spv::DecorationBuiltIn).value());
    }

    void readInput(Code& code, uint32_t variable) {
        const uint32_t place = placeOf(variable);
        if (place < PLACE_POSITION) result_.locations |= 1u << place;
        const auto bitFor = [&](spv::Decoration kind, uint32_t bit) {
            return original_.decoration(variable, kind) ? bit : 0;
        };
        const uint32_t manner = bitFor(spv::DecorationNoPerspective, READ_NO_PERSPECTIVE) |
                                bitFor(spv::DecorationCentroid, READ_CENTROID) | bitFor(spv::DecorationFlat, READ_FLAT);
        const uint32_t pointee = original_.pointee(original_[variable]);
        uint32_t bits = call(code, "readInput", vectorOf(uintType(), 4),
                             {{uintType(), constant(place)}, {uintType(), constant(manner)}});
        bits = resized(code, bits, uintType(), 4, original_.partsOf(pointee));
        const uint32_t value = pointee == boolType() ? emit(code, spv::OpINotEqual, pointee, {bits, constant(0)})
                                                     : emit(code, spv::OpBitcast, pointee, {bits});
        code.push_back({spv::OpStore, {variable, value}});
    }

    void writeOutput(Code& code, uint32_t variable) {
        const uint32_t place = placeOf(variable);
        if (place == PLACE_DEPTH) result_.traits |= TRAIT_OWN_DEPTH;
        const uint32_t pointee = original_.pointee(original_[variable]);
        const uint32_t width = original_.partsOf(pointee);
        const uint32_t value = emit(code, spv::OpLoad, pointee, {variable});
        const uint32_t bits = emit(code, spv::OpBitcast, vectorOf(uintType(), width), {value});
        call(code, "writeOutput", voidType(),
             {{uintType(), constant(place)}, {vectorOf(uintType(), 4), resized(code, bits, uintType(), width, 4)}});
    }

    void defineRunStage(uint32_t entry, Code& code) {
        giveLinkage(*this, beginFunction(code), stageFunctionName, spv::LinkageTypeExport);
        for (const auto& [op, resultType, id, operands] : original_.instructions()) {
            if (op != spv::OpVariable) continue;
            if (operands[0] == spv::StorageClassInput) readInput(code, id);
            // One thread runs the stage many times, and each must start afresh.
            if (operands[0] == spv::StorageClassPrivate && operands.size() > 1)
                code.push_back({spv::OpStore, {id, operands[1]}});
        }
        emit(code, spv::OpFunctionCall, voidType(), {entry});
        for (const auto& [op, resultType, id, operands] : original_.instructions()) {
            if (op == spv::OpVariable && operands[0] == spv::StorageClassOutput) writeOutput(code, id);
        }
        shaderlab::endFunction(code);
    }

    const gpu::SpirvModule original_;
    VkShaderStageFlagBits kind_;
    StageFunction result_;
    std::map<std::string, uint32_t> imports_;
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
