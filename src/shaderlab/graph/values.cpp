#include "shaderlab/graph/values.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"

namespace wavereel::shaderlab::graph {
namespace {

constexpr std::pair<std::string_view, DataType> dataTypes[] = {
    {"DynamicVector DynamicValue", {Form::Vector, 0}},
    {"Vector1", {Form::Vector, 1}},
    {"Vector2 UV", {Form::Vector, 2}},
    {"Vector3 ColorRGB Position Normal Tangent Bitangent ViewDirection", {Form::Vector, 3}},
    {"Vector4 Color ColorRGBA ScreenPosition VertexColor", {Form::Vector, 4}},
    {"Boolean PropertyConnectionState", {Form::Boolean}},
    {"DynamicMatrix", {Form::Matrix, 0}},
    {"Matrix2", {Form::Matrix, 2}},
    {"Matrix3", {Form::Matrix, 3}},
    {"Matrix4", {Form::Matrix, 4}},
    {"Gradient GradientInput", {Form::Gradient}},
    {"SamplerState", {Form::Sampler}},
    {"Texture2D Texture2DInput", {Form::Texture2D}},
    {"Texture2DArray Texture2DArrayInput", {Form::Texture2DArray}},
    {"Texture3D Texture3DInput", {Form::Texture3D}},
    {"Cubemap CubemapInput", {Form::Cubemap}},
};

/// A Gradient node lists its keys. A slot or a property has eight numbered ones, whose times are 16-bit fractions.
std::string gradientOf(const Fields& stored) {
    constexpr int mostKeys = 8;
    std::vector<glm::vec4> colors;
    std::vector<glm::vec4> alphas;
    for (const Fields& key : stored["m_SerializableColorKeys"].items()) colors.push_back(key.vector());
    for (const Fields& key : stored["m_SerializableAlphaKeys"].items()) alphas.push_back(key.vector());
    for (int index = 0; index < mostKeys; ++index) {
        const glm::vec4 key = stored[fmt::format("key{}", index)].vector();
        const auto time = [&](char kind) { return stored[fmt::format("{}time{}", kind, index)].number() / 65535; };
        if (index < stored["m_NumColorKeys"].integer()) colors.emplace_back(key.r, key.g, key.b, time('c'));
        if (index < stored["m_NumAlphaKeys"].integer()) alphas.emplace_back(key.a, time('a'), 0, 0);
    }
    std::string code =
        fmt::format("NewGradient({}, {}, {}", stored["m_SerializableMode"].integer(stored["m_Mode"].integer()),
                    std::min<size_t>(colors.size(), mostKeys), std::min<size_t>(alphas.size(), mostKeys));
    for (const auto& [keys, width] : {std::pair{&colors, 4}, {&alphas, 2}}) {
        for (size_t index = 0; index < mostKeys; ++index)
            code += ", " + (index < keys->size() ? literal((*keys)[index], width) : "0");
    }
    return code + ")";
}

}  // namespace

std::string DataType::spelling() const {
    constexpr std::string_view names[] = {"float",
                                          "bool",
                                          "",
                                          "Gradient",
                                          "UnitySamplerState",
                                          "UnityTexture2D",
                                          "UnityTexture2DArray",
                                          "UnityTexture3D",
                                          "UnityTextureCube"};
    if (form == Form::Matrix) return fmt::format("float{0}x{0}", width);
    if (form == Form::Vector && width > 1) return fmt::format("float{}", width);
    return std::string(names[static_cast<int>(form)]);
}

std::optional<DataType> dataTypeOf(std::string_view type) {
    const auto* found = std::ranges::find_if(dataTypes, [&](const auto& entry) { return isAmong(type, entry.first); });
    return found == std::end(dataTypes) ? std::nullopt : std::optional(found->second);
}

DataType typeOf(const Node& node, const Slot& slot, int dynamicWidth) {
    std::optional<DataType> type = dataTypeOf(slot.type);
    if (!type) node.fail(fmt::format("has a {} port, which is not supported", slot.type));
    if (type->width == 0) type->width = std::max(dynamicWidth, type->form == Form::Matrix ? 2 : 1);
    return *type;
}

std::optional<Value> converted(const Value& value, const DataType& type) {
    const DataType& from = value.type;
    if (from == type) return value;
    if (from.form == Form::Matrix && type.form == Form::Matrix && from.width > type.width)
        return Value{type, fmt::format("(({}){})", type.spelling(), value.code)};
    if (!from.isNumeric() || !type.isNumeric()) return std::nullopt;

    if (type.form == Form::Boolean)
        return Value{type, fmt::format("({}{} != 0)", value.code, from.width > 1 ? ".x" : "")};
    if (from.width == 1) return Value{type, fmt::format("(({}){})", type.spelling(), value.code)};
    if (from.width > type.width) return Value{type, value.code + "." + std::string("xyzw", type.width)};
    const std::string_view padding = type.width == 3 ? "0" : (from.width == 2 ? "0, 1" : "1");
    return Value{type, fmt::format("{}({}, {})", type.spelling(), value.code, padding)};
}

std::string literal(float number) {
    const std::string digits = fmt::format("{}", std::isnormal(number) ? number : 0);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string literal(const glm::vec4& parts, int width) {
    if (width == 1) return parts.x < 0 ? "(" + literal(parts.x) + ")" : literal(parts.x);
    std::string code = fmt::format("float{}(", width);
    for (int index = 0; index < width; ++index) code += literal(parts[index]) + (index + 1 < width ? ", " : ")");
    return code;
}

Value storedValue(const Fields& stored, const DataType& type) {
    if (type.form == Form::Boolean) return {type, stored.flag() ? "true" : "false"};
    if (type.form == Form::Gradient) return {type, gradientOf(stored)};
    if (type.form != Form::Matrix) return {type, literal(stored.vector(), type.width)};
    std::vector<std::string> rows(type.width);
    for (int row = 0; row < type.width; ++row) rows[row] = literal(stored.vector(row), type.width);
    return {type, fmt::format("{}({})", type.spelling(), fmt::join(rows, ", "))};
}

}  // namespace wavereel::shaderlab::graph
