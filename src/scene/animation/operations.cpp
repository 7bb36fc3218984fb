#include "scene/animation/operations.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <numbers>
#include <type_traits>

#include "scene/animation/noise.hpp"

namespace wavereel {
namespace {

template <class Function>
constexpr int arityOf = std::is_invocable_v<Function, double>           ? 1
                        : std::is_invocable_v<Function, double, double> ? 2
                                                                        : 3;

template <class Function>
void applyToColumns(double* columns, size_t stride, size_t count) {
    const Function function;
    for (double* x = columns; x != columns + count; ++x) {
        if constexpr (arityOf<Function> == 1) {
            *x = function(*x);
        } else if constexpr (arityOf<Function> == 2) {
            *x = function(*x, x[stride]);
        } else {
            *x = function(*x, x[stride], x[2 * stride]);
        }
    }
}

template <class Function>
constexpr Operation operation(std::string_view name, Function /*function*/) {
    return {name, arityOf<Function>, &applyToColumns<Function>};
}

template <class Function, class Piece>
constexpr Operation operation(std::string_view name, Function /*function*/, Piece /*piece*/) {
    return {name, arityOf<Function>, &applyToColumns<Function>, &applyToColumns<Piece>};
}

/// One whose result changes only by jumping.
template <class Function>
constexpr Operation stepped(std::string_view name, Function function) {
    return operation(name, function, function);
}

constexpr auto wholeQuotient = [](double x, double y) { return std::round((x - std::fmod(x, y)) / y); };

double saturated(double x) {
    return std::clamp(x, 0.0, 1.0);
}

double smoothStep(double from, double to, double x) {
    if (from == to) return x >= to ? 1 : 0;
    const double part = saturated((x - from) / (to - from));
    return part * part * (3 - 2 * part);
}

/// One that may be called with only its first argument.
constexpr Operation withZeroDefaults(Operation function) {
    function.defaultsToZero = true;
    return function;
}

constexpr std::array functionTable{
    operation("abs", [](double x) { return std::abs(x); }),
    operation("acos", [](double x) { return std::acos(x); }),
    operation("asin", [](double x) { return std::asin(x); }),
    operation("atan", [](double x) { return std::atan(x); }),
    operation(
        "atan2", [](double y, double x) { return std::atan2(y, x); },
        [](double y, double /*x*/) { return std::signbit(y); }),
    stepped("ceil", [](double x) { return std::ceil(x); }),
    operation("clamp", [](double x, double low, double high) { return std::min(std::max(x, low), high); }),
    operation("cos", [](double x) { return std::cos(x); }),
    operation("cosh", [](double x) { return std::cosh(x); }),
    operation("degrees", [](double x) { return x * 180 / std::numbers::pi; }),
    operation("exp", [](double x) { return std::exp(x); }),
    operation("exp2", [](double x) { return std::exp2(x); }),
    stepped("floor", [](double x) { return std::floor(x); }),
    operation(
        "fmod", [](double x, double y) { return std::fmod(x, y); }, wholeQuotient),
    operation(
        "frac", [](double x) { return x - std::floor(x); }, [](double x) { return std::floor(x); }),
    operation("ldexp", [](double x, double power) { return x * std::exp2(power); }),
    operation("lerp", [](double from, double to, double part) { return from + (to - from) * part; }),
    operation("log", [](double x) { return std::log(x); }),
    operation("log10", [](double x) { return std::log10(x); }),
    operation("log2", [](double x) { return std::log2(x); }),
    operation("mad", [](double x, double factor, double term) { return x * factor + term; }),
    operation("max", [](double x, double y) { return std::max(x, y); }),
    operation("min", [](double x, double y) { return std::min(x, y); }),
    withZeroDefaults(operation("noise", [](double x, double y, double z) { return noiseAt(x, y, z); })),
    operation("pow", [](double x, double y) { return std::pow(x, y); }),
    operation("radians", [](double x) { return x * std::numbers::pi / 180; }),
    stepped("random", [](double seed) { return randomFrom(seed); }),
    operation("rcp", [](double x) { return 1 / x; }),
    stepped("round", [](double x) { return std::nearbyint(x); }),  // Halves go to even, as in HLSL.
    operation("rsqrt", [](double x) { return 1 / std::sqrt(x); }),
    operation("saturate", [](double x) { return saturated(x); }),
    stepped("sign", [](double x) { return x > 0 ? 1 : (x < 0 ? -1 : x); }),
    operation("sin", [](double x) { return std::sin(x); }),
    operation("sinh", [](double x) { return std::sinh(x); }),
    operation("smoothstep", [](double from, double to, double x) { return smoothStep(from, to, x); }),
    operation("sqrt", [](double x) { return std::sqrt(x); }),
    stepped("step", [](double edge, double x) { return x >= edge; }),
    operation("tan", [](double x) { return std::tan(x); }),
    operation("tanh", [](double x) { return std::tanh(x); }),
    stepped("trunc", [](double x) { return std::trunc(x); }),
};

constexpr std::array operatorTable{
    operation("+", [](double x, double y) { return x + y; }),
    operation("-", [](double x, double y) { return x - y; }),
    operation("*", [](double x, double y) { return x * y; }),
    operation("/", [](double x, double y) { return x / y; }),
    operation(
        "%", [](double x, double y) { return std::fmod(x, y); }, wholeQuotient),
    operation("^", [](double x, double y) { return std::pow(x, y); }),
    stepped("<", [](double x, double y) { return x < y; }),
    stepped(">", [](double x, double y) { return x > y; }),
    stepped("<=", [](double x, double y) { return x <= y; }),
    stepped(">=", [](double x, double y) { return x >= y; }),
    stepped("==", [](double x, double y) { return x == y; }),
    stepped("!=", [](double x, double y) { return x != y; }),
    stepped("&&", [](double x, double y) { return x != 0 && y != 0; }),
    stepped("||", [](double x, double y) { return x != 0 || y != 0; }),
    operation("negate", [](double x) { return -x; }),
    operation(
        "?:", [](double condition, double x, double y) { return condition != 0 ? x : y; },
        [](double condition, double /*x*/, double /*y*/) { return condition != 0; }),
};

}  // namespace

std::span<const Operation> expressionFunctions() {
    return functionTable;
}

const Operation& expressionOperator(std::string_view symbol) {
    const auto* found = std::ranges::find(operatorTable, symbol, &Operation::name);
    assert(found != operatorTable.end());
    return *found;
}

}  // namespace wavereel
