#include "shaderlab/hlsl/intrinsics.hpp"

#include <fmt/format.h>

namespace wavereel::shaderlab {
namespace {

constexpr std::string_view keepingType = "abs clamp max min sign mad";
constexpr std::string_view givingFloats =
    "acos asin atan atan2 ceil cos cosh cross ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine degrees exp exp2 "
    "faceforward floor fmod frac fwidth ldexp lerp log log10 log2 normalize pow radians rcp reflect round rsqrt "
    "saturate sin sinh smoothstep sqrt step tan tanh trunc";
constexpr std::string_view givingScalars = "dot distance length";
constexpr std::string_view others = "all any clip determinant isfinite isinf isnan modf mul refract sincos transpose";

Type productType(const Type& a, const Type& b) {
    if (!a.isNumeric() || !b.isNumeric()) return {};
    if (a.isScalar() || b.isScalar()) return commonType(a, b);
    const Base base = std::max(a.base, b.base);
    if (a.isMatrix() && b.isMatrix()) return {base, b.width, a.rows};
    if (a.isMatrix()) return {base, a.rows};
    return {base, b.isMatrix() ? b.width : 1};
}

}  // namespace

bool isIntrinsic(std::string_view name) {
    return takesCommonShape(name) || isAmong(name, others);
}

bool takesCommonShape(std::string_view name) {
    return isAmong(name, keepingType) || isAmong(name, givingFloats) || isAmong(name, givingScalars);
}

Type intrinsicResult(std::string_view name, std::span<const Type> arguments) {
    if (arguments.empty()) return {};
    const Type& first = arguments.front();
    Type common = first;
    for (const Type& argument : arguments) common = commonType(common, argument);

    if (name == "cross") return {Base::Float, 3};
    if (isAmong(name, keepingType)) return common;
    if (isAmong(name, givingFloats) || isAmong(name, "refract modf")) return common.with(Base::Float);
    if (name == "dot" && common.isInteger()) return {common.base};
    if (isAmong(name, givingScalars) || name == "determinant") return {Base::Float};
    if (isAmong(name, "all any")) return {Base::Bool};
    if (isAmong(name, "isfinite isinf isnan")) return first.with(Base::Bool);
    if (name == "transpose" && first.isMatrix()) return {first.base, first.rows, first.width};
    if (name == "mul") return productType(first, arguments.back());
    return {};
}

std::string Helpers::intrinsic(std::string_view name, const Type& type) {
    if (!type.isNumeric() || type.isMatrix() || type.base == Base::Bool) return {};
    if (name == "fmod") return remainder(type);
    // Shaders do pass bounds in falling order, which Direct3D defines and Vulkan does not.
    if (name == "clamp") return define(name, type, "x a b", "return min(max(x, a), b);");
    if (name == "smoothstep") {
        return define(name, type, "a b x",
                      "x = a == b ? 1 - step(x, a) : saturate((x - a) / (b - a)); return x * x * (3 - 2 * x);");
    }
    return {};
}

std::string Helpers::rowByRow(std::string_view name, const Type& type, size_t arguments) {
    if (isAmong(name, givingScalars) || isAmong(name, "cross faceforward normalize reflect") || arguments > 3)
        return {};
    const std::string_view parameters = std::string_view("a b c").substr(0, 2 * arguments - 1);
    std::string body;
    for (int row = 0; row < type.rows; ++row) {
        std::string list;
        for (const char letter : parameters) list += letter == ' ' ? ", " : fmt::format("{}[{}]", letter, row);
        body += fmt::format("a[{}] = {}({}); ", row, name, list);
    }
    return define(fmt::format("{}{}", name, arguments), type, parameters, body + "return a;");
}

std::string Helpers::remainder(const Type& type) {
    return define("remainder", type, "a b",
                  type.isInteger() ? "return a - b * (a / b);" : "return a - b * trunc(a / b);");
}

std::string Helpers::elementProduct(const Type& type) {
    std::string body;
    for (int row = 0; row < type.rows; ++row) body += fmt::format("a[{0}] *= b[{0}]; ", row);
    return define("product", type, "a b", body + "return a;");
}

std::string Helpers::power(const Type& type, int exponent) {
    std::string body = "return x";
    for (int factor = 1; factor < exponent; ++factor) body += " * x";
    return define(fmt::format("power{}", exponent), type, "x n", body + ";");
}

std::string Helpers::define(std::string_view purpose, const Type& type, std::string_view parameters,
                            std::string_view body) {
    const std::string typeName = type.spelling();
    std::string name = fmt::format("{}{}_{}", ownPrefix, purpose, typeName);
    std::string list = typeName + " ";
    for (const char c : parameters) list += c == ' ' ? ", " + typeName + " " : std::string(1, c);
    functions_.try_emplace(name, fmt::format("{} {}({}) {{ {} }} ", typeName, name, list, body));
    return name;
}

std::string Helpers::definitions() const {
    std::string text;
    for (const auto& [name, definition] : functions_) text += definition;
    return text;
}

}  // namespace wavereel::shaderlab
