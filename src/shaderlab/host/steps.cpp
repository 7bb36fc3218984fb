#include "shaderlab/host/steps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>
#include <map>
#include <utility>

#include <spirv/unified1/GLSL.std.450.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/packing.hpp>
#include <glm/trigonometric.hpp>

#include "shaderlab/program.hpp"

namespace wavereel::shaderlab::steps {
namespace {

using Uint = uint32_t;
using Vector = glm::vec4;

/// A shorter value is filled up with zeros.
template <class Value>
Value valueIn(const Machine& machine, Words words) {
    constexpr size_t bytes = sizeof(Value);
    std::array<Uint, bytes / sizeof(Uint)> bits{};
    std::copy_n(machine.at(words), std::min<size_t>(words.count, bits.size()), bits.begin());
    return std::bit_cast<Value>(bits);
}

template <class Value>
void put(Machine& machine, Words words, const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
        machine.memory[words.first] = value ? 1 : 0;
    } else {
        std::memcpy(machine.at(words), &value, std::min(words.count * sizeof(Uint), sizeof(Value)));
    }
}

/// Calls a lambda with the values that `wordsOf(n)` gives for its nth parameter.
template <class Function, class WordsOf>
auto call(const Machine& machine, WordsOf wordsOf) {
    return [&]<class Result, class... Values>(Result (Function::*)(Values...) const) {
        return [&]<size_t... Index>(std::index_sequence<Index...>) {
            return Function()(valueIn<Values>(machine, wordsOf(Index))...);
        }(std::index_sequence_for<Values...>());
    }(&Function::operator());
}

/// A step that applies a function of scalars to each component. A scalar operand serves for all.
template <class Function>
Step::Run each(Function /*function*/) {
    return [](Machine& machine, const Step& step) {
        for (Uint part = 0; part < step.result.count; ++part) {
            const auto wordsOf = [&](size_t operand) {
                return step.operands[operand].part(step.operands[operand].count > 1 ? part : 0, 1);
            };
            put(machine, step.result.part(part, 1), call<Function>(machine, wordsOf));
        }
    };
}

/// One that applies a function of whole vectors.
template <class Function>
Step::Run whole(Function /*function*/) {
    return [](Machine& machine, const Step& step) {
        put(machine, step.result, call<Function>(machine, [&](size_t operand) { return step.operands[operand]; }));
    };
}

/// As a GPU converts, where C++ would leave it undefined.
template <class Integer>
Integer saturated(float value) {
    using Limits = std::numeric_limits<Integer>;
    return std::isnan(value) ? 0 : static_cast<Integer>(std::clamp<double>(value, Limits::min(), Limits::max()));
}

void all(Machine& machine, const Step& step) {
    const Uint* first = machine.at(step.operands[0]);
    put(machine, step.result, std::count(first, first + step.operands[0].count, 0) == 0);
}

void determinant(Machine& machine, const Step& step) {
    const Words matrix = step.operands[0];
    const auto of = [&](auto shape) { return glm::determinant(valueIn<decltype(shape)>(machine, matrix)); };
    put(machine, step.result,
        matrix.count == 4 ? of(glm::mat2()) : (matrix.count == 9 ? of(glm::mat3()) : of(glm::mat4())));
}

Uint textureIn(const Machine& machine, Uint word) {
    return machine.memory[word] - firstTextureBinding;
}

void imageSize(Machine& machine, const Step& step) {
    const Uint image = textureIn(machine, step.operands[0].first);
    put(machine, step.result, machine.textures->size(image, valueIn<int>(machine, step.operands[1])));
}

void imageLevels(Machine& machine, const Step& step) {
    const glm::uvec2 size = machine.textures->size(textureIn(machine, step.operands[0].first), 0);
    put(machine, step.result, static_cast<Uint>(std::bit_width(std::max(size.x, size.y))));
}

}  // namespace

Step::Run ofInstruction(spv::Op op) {
    static const std::map<spv::Op, Step::Run> table{
        {spv::OpCopyObject, copy},
        {spv::OpCopyLogical, copy},
        {spv::OpBitcast, copy},
        {spv::OpImage, copy},
        {spv::OpImageQuerySizeLod, imageSize},
        {spv::OpImageQueryLevels, imageLevels},
        {spv::OpConvertFToU, each([](float x) { return saturated<Uint>(x); })},
        {spv::OpConvertFToS, each([](float x) { return saturated<int>(x); })},
        {spv::OpConvertSToF, each([](int x) { return static_cast<float>(x); })},
        {spv::OpConvertUToF, each([](Uint x) { return static_cast<float>(x); })},
        {spv::OpFNegate, each([](float x) { return -x; })},
        {spv::OpFAdd, each([](float x, float y) { return x + y; })},
        {spv::OpFSub, each([](float x, float y) { return x - y; })},
        {spv::OpFMul, each([](float x, float y) { return x * y; })},
        {spv::OpVectorTimesScalar, each([](float x, float y) { return x * y; })},
        {spv::OpMatrixTimesScalar, each([](float x, float y) { return x * y; })},
        {spv::OpFDiv, each([](float x, float y) { return x / y; })},
        {spv::OpFRem, each([](float x, float y) { return std::fmod(x, y); })},
        {spv::OpSNegate, each([](Uint x) { return 0 - x; })},
        {spv::OpIAdd, each([](Uint x, Uint y) { return x + y; })},
        {spv::OpISub, each([](Uint x, Uint y) { return x - y; })},
        {spv::OpIMul, each([](Uint x, Uint y) { return x * y; })},
        {spv::OpUDiv, each([](Uint x, Uint y) { return y != 0 ? x / y : UINT32_MAX; })},
        {spv::OpUMod, each([](Uint x, Uint y) { return y != 0 ? x % y : UINT32_MAX; })},
        {spv::OpSDiv, each([](int x, int y) { return static_cast<Uint>(y != 0 ? int64_t{x} / y : 0); })},
        {spv::OpSRem, each([](int x, int y) { return static_cast<Uint>(y != 0 ? int64_t{x} % y : 0); })},
        {spv::OpShiftLeftLogical, each([](Uint x, Uint y) { return x << (y & 31); })},
        {spv::OpShiftRightLogical, each([](Uint x, Uint y) { return x >> (y & 31); })},
        {spv::OpShiftRightArithmetic, each([](int x, Uint y) { return x >> (y & 31); })},
        {spv::OpBitwiseAnd, each([](Uint x, Uint y) { return x & y; })},
        {spv::OpBitwiseOr, each([](Uint x, Uint y) { return x | y; })},
        {spv::OpBitwiseXor, each([](Uint x, Uint y) { return x ^ y; })},
        {spv::OpNot, each([](Uint x) { return ~x; })},
        {spv::OpBitCount, each([](Uint x) { return std::popcount(x); })},
        {spv::OpLogicalAnd, each([](Uint x, Uint y) { return x & y; })},
        {spv::OpLogicalOr, each([](Uint x, Uint y) { return x | y; })},
        {spv::OpLogicalNot, each([](Uint x) { return x == 0; })},
        {spv::OpLogicalEqual, each([](Uint x, Uint y) { return x == y; })},
        {spv::OpLogicalNotEqual, each([](Uint x, Uint y) { return x != y; })},
        {spv::OpSelect, each([](Uint condition, Uint x, Uint y) { return condition != 0 ? x : y; })},
        {spv::OpAny, whole([](glm::uvec4 x) { return x != glm::uvec4(0); })},
        {spv::OpAll, all},
        {spv::OpIsNan, each([](float x) { return std::isnan(x); })},
        {spv::OpIsInf, each([](float x) { return std::isinf(x); })},
        {spv::OpIEqual, each([](Uint x, Uint y) { return x == y; })},
        {spv::OpINotEqual, each([](Uint x, Uint y) { return x != y; })},
        {spv::OpULessThan, each([](Uint x, Uint y) { return x < y; })},
        {spv::OpULessThanEqual, each([](Uint x, Uint y) { return x <= y; })},
        {spv::OpUGreaterThan, each([](Uint x, Uint y) { return x > y; })},
        {spv::OpUGreaterThanEqual, each([](Uint x, Uint y) { return x >= y; })},
        {spv::OpSLessThan, each([](int x, int y) { return x < y; })},
        {spv::OpSLessThanEqual, each([](int x, int y) { return x <= y; })},
        {spv::OpSGreaterThan, each([](int x, int y) { return x > y; })},
        {spv::OpSGreaterThanEqual, each([](int x, int y) { return x >= y; })},
        {spv::OpFOrdEqual, each([](float x, float y) { return x == y; })},
        {spv::OpFOrdNotEqual, each([](float x, float y) { return std::islessgreater(x, y); })},
        {spv::OpFUnordNotEqual, each([](float x, float y) { return x != y; })},
        {spv::OpFOrdLessThan, each([](float x, float y) { return x < y; })},
        {spv::OpFOrdLessThanEqual, each([](float x, float y) { return x <= y; })},
        {spv::OpFOrdGreaterThan, each([](float x, float y) { return x > y; })},
        {spv::OpFOrdGreaterThanEqual, each([](float x, float y) { return x >= y; })},
    };
    const auto found = table.find(op);
    return found == table.end() ? nullptr : found->second;
}

Step::Run ofExtended(uint32_t instruction) {
    static const std::map<uint32_t, Step::Run> table{
        {GLSLstd450Round, each([](float x) { return std::nearbyint(x); })},
        {GLSLstd450RoundEven, each([](float x) { return std::nearbyint(x); })},
        {GLSLstd450Trunc, each([](float x) { return std::trunc(x); })},
        {GLSLstd450Floor, each([](float x) { return std::floor(x); })},
        {GLSLstd450Ceil, each([](float x) { return std::ceil(x); })},
        {GLSLstd450Fract, each([](float x) { return x - std::floor(x); })},
        {GLSLstd450FAbs, each([](float x) { return std::abs(x); })},
        {GLSLstd450SAbs, each([](int x) { return static_cast<Uint>(std::abs(int64_t{x})); })},
        {GLSLstd450FSign, each([](float x) { return glm::sign(x); })},
        {GLSLstd450SSign, each([](int x) { return std::clamp(x, -1, 1); })},
        {GLSLstd450Radians, each([](float x) { return glm::radians(x); })},
        {GLSLstd450Degrees, each([](float x) { return glm::degrees(x); })},
        {GLSLstd450Sin, each([](float x) { return std::sin(x); })},
        {GLSLstd450Cos, each([](float x) { return std::cos(x); })},
        {GLSLstd450Tan, each([](float x) { return std::tan(x); })},
        {GLSLstd450Asin, each([](float x) { return std::asin(x); })},
        {GLSLstd450Acos, each([](float x) { return std::acos(x); })},
        {GLSLstd450Atan, each([](float x) { return std::atan(x); })},
        {GLSLstd450Atan2, each([](float y, float x) { return std::atan2(y, x); })},
        {GLSLstd450Sinh, each([](float x) { return std::sinh(x); })},
        {GLSLstd450Cosh, each([](float x) { return std::cosh(x); })},
        {GLSLstd450Tanh, each([](float x) { return std::tanh(x); })},
        {GLSLstd450Pow, each([](float x, float y) { return std::pow(x, y); })},
        {GLSLstd450Exp, each([](float x) { return std::exp(x); })},
        {GLSLstd450Exp2, each([](float x) { return std::exp2(x); })},
        {GLSLstd450Log, each([](float x) { return std::log(x); })},
        {GLSLstd450Log2, each([](float x) { return std::log2(x); })},
        {GLSLstd450Sqrt, each([](float x) { return std::sqrt(x); })},
        {GLSLstd450InverseSqrt, each([](float x) { return 1 / std::sqrt(x); })},
        {GLSLstd450Ldexp, each([](float x, int power) { return std::ldexp(x, power); })},
        {GLSLstd450FMin, each([](float x, float y) { return std::fmin(x, y); })},
        {GLSLstd450NMin, each([](float x, float y) { return std::fmin(x, y); })},
        {GLSLstd450UMin, each([](Uint x, Uint y) { return std::min(x, y); })},
        {GLSLstd450SMin, each([](int x, int y) { return std::min(x, y); })},
        {GLSLstd450FMax, each([](float x, float y) { return std::fmax(x, y); })},
        {GLSLstd450NMax, each([](float x, float y) { return std::fmax(x, y); })},
        {GLSLstd450UMax, each([](Uint x, Uint y) { return std::max(x, y); })},
        {GLSLstd450SMax, each([](int x, int y) { return std::max(x, y); })},
        {GLSLstd450FClamp, each([](float x, float low, float high) { return std::fmin(std::fmax(x, low), high); })},
        {GLSLstd450NClamp, each([](float x, float low, float high) { return std::fmin(std::fmax(x, low), high); })},
        {GLSLstd450UClamp, each([](Uint x, Uint low, Uint high) { return std::min(std::max(x, low), high); })},
        {GLSLstd450SClamp, each([](int x, int low, int high) { return std::min(std::max(x, low), high); })},
        {GLSLstd450FMix, each([](float x, float y, float part) { return glm::mix(x, y, part); })},
        {GLSLstd450Fma, each([](float x, float y, float z) { return x * y + z; })},
        {GLSLstd450Step, each([](float edge, float x) { return x < edge ? 0.0f : 1.0f; })},
        {GLSLstd450SmoothStep, each([](float from, float to, float x) { return glm::smoothstep(from, to, x); })},
        {GLSLstd450FindILsb, each([](Uint x) { return x != 0 ? std::countr_zero(x) : -1; })},
        {GLSLstd450FindUMsb, each([](Uint x) { return 31 - std::countl_zero(x); })},
        {GLSLstd450PackHalf2x16, whole([](glm::vec2 x) { return glm::packHalf2x16(x); })},
        {GLSLstd450UnpackHalf2x16, whole([](Uint x) { return glm::unpackHalf2x16(x); })},
        {GLSLstd450Length, whole([](Vector x) { return glm::length(x); })},
        {GLSLstd450Distance, whole([](Vector x, Vector y) { return glm::distance(x, y); })},
        {GLSLstd450Normalize, whole([](Vector x) { return glm::normalize(x); })},
        {GLSLstd450Cross, whole([](glm::vec3 x, glm::vec3 y) { return glm::cross(x, y); })},
        {GLSLstd450Reflect, whole([](Vector ray, Vector normal) { return glm::reflect(ray, normal); })},
        {GLSLstd450Refract, whole([](Vector ray, Vector normal, float eta) { return glm::refract(ray, normal, eta); })},
        {GLSLstd450FaceForward, whole([](Vector x, Vector ray, Vector y) { return glm::faceforward(x, ray, y); })},
        {GLSLstd450Determinant, determinant},
    };
    const auto found = table.find(instruction);
    return found == table.end() ? nullptr : found->second;
}

void copy(Machine& machine, const Step& step) {
    std::memmove(machine.at(step.result), machine.at(step.operands[0]), step.result.count * sizeof(Uint));
}

void multiply(Machine& machine, const Step& step) {
    const Uint inner = step.literal;
    const Uint rows = step.operands[0].count / inner;
    const Uint* left = machine.at(step.operands[0]);
    const Uint* right = machine.at(step.operands[1]);
    for (Uint part = 0; part < step.result.count; ++part) {
        float sum = 0;
        for (Uint k = 0; k < inner; ++k)
            sum += std::bit_cast<float>(left[k * rows + part % rows]) *
                   std::bit_cast<float>(right[part / rows * inner + k]);
        put(machine, step.result.part(part, 1), sum);
    }
}

void index(Machine& machine, const Step& step) {
    const auto operand = [&](size_t place) { return machine.memory[step.operands[place].first]; };
    put(machine, step.result, operand(0) + (operand(1) < operand(2) ? operand(1) * step.literal : 0));
}

void load(Machine& machine, const Step& step) {
    copy(machine, {.result = step.result, .operands = {Words{machine.memory[step.operands[0].first]}}});
}

void store(Machine& machine, const Step& step) {
    const Words value = step.operands[1];
    copy(machine, {.result = {machine.memory[step.operands[0].first], value.count}, .operands = {value}});
}

void jump(Machine& machine, const Step& step) {
    if (valueIn<Uint>(machine, step.operands[0]) == valueIn<Uint>(machine, step.operands[1]))
        machine.next = step.literal;
}

void emit(Machine& machine, const Step& step) {
    machine.emitted.push_back(valueIn<Vector>(machine, step.operands[0]));
}

void sample(Machine& machine, const Step& step) {
    const Uint image = textureIn(machine, step.operands[0].first);
    const Uint sampler = textureIn(machine, step.operands[0].first + 1);
    const auto level = valueIn<float>(machine, step.operands[2]);
    auto at = valueIn<glm::vec3>(machine, step.operands[1]);
    if (step.operands[3].count > 0) {
        const glm::vec3 size = machine.textures->size(image, saturated<int>(level));
        at += glm::vec3(valueIn<glm::ivec3>(machine, step.operands[3])) / size;
    }
    put(machine, step.result, machine.textures->sample(image, sampler, at, level));
}

void fetch(Machine& machine, const Step& step) {
    const glm::ivec3 texel =
        valueIn<glm::uvec3>(machine, step.operands[1]) + valueIn<glm::uvec3>(machine, step.operands[3]);
    put(machine, step.result,
        machine.textures->fetch(textureIn(machine, step.operands[0].first), texel,
                                valueIn<int>(machine, step.operands[2])));
}

}  // namespace wavereel::shaderlab::steps
