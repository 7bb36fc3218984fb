#include "shaderlab/hlsl/types.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace wavereel::shaderlab {
namespace {

constexpr std::pair<std::string_view, Base> scalarNames[] = {
    {"bool", Base::Bool},       {"int", Base::Int},      {"uint", Base::Uint},      {"float", Base::Float},
    {"half", Base::Float},      {"fixed", Base::Float},  {"double", Base::Float},   {"dword", Base::Uint},
    {"min16int", Base::Int},    {"min12int", Base::Int}, {"min16uint", Base::Uint}, {"min16float", Base::Float},
    {"min10float", Base::Float}};

constexpr std::string_view resourceNames =
    "Texture1D Texture2D Texture3D TextureCube Texture2DArray TextureCubeArray Texture2DMS SamplerState "
    "SamplerComparisonState Buffer StructuredBuffer ByteAddressBuffer RWBuffer RWStructuredBuffer RWTexture2D "
    "RWTexture3D RWByteAddressBuffer AppendStructuredBuffer ConsumeStructuredBuffer PointStream LineStream "
    "TriangleStream";

constexpr std::string_view reservedNames =
    "sampler1D sampler2D sampler3D samplerCUBE texture string this auto catch char class enum explicit friend goto "
    "long mutable new operator private protected public short signed sizeof template throw try typename union using "
    "virtual main";

std::optional<Type> numericType(std::string_view name) {
    const auto size = [](char digit) { return digit >= '1' && digit <= '4' ? digit - '0' : 0; };
    for (const auto& [scalar, base] : scalarNames) {
        if (!name.starts_with(scalar)) continue;
        const std::string_view shape = name.substr(scalar.size());
        if (shape.empty()) return Type{base};
        if (shape.size() == 1 && size(shape[0]) > 0) return Type{base, size(shape[0])};
        if (shape.size() == 3 && size(shape[0]) > 0 && shape[1] == 'x' && size(shape[2]) > 0) {
            // The compiler cannot make a matrix of one column, and `mul` takes a vector the same way.
            if (shape[2] == '1') return Type{base, size(shape[0])};
            return Type{base, size(shape[2]), size(shape[0])};
        }
    }
    return std::nullopt;
}

/// Reads `<float, 2, 3>` after "matrix", or `<float, 3>` after "vector"; without them the type is the largest.
std::string templatedType(const Token& word, Cursor& in) {
    const bool matrix = word.is("matrix");
    if (!in.accept("<")) return matrix ? "float4x4" : "float4";
    std::string name = in.expect(TokenKind::Name, "a scalar type").text;
    for (const std::string_view separator : {"", "x"}) {
        if (!matrix && !separator.empty()) break;
        in.expect(",");
        name.append(separator).append(in.expect(TokenKind::Number, "a size").text);
    }
    in.expect(">");
    return name;
}

/// A whole number past 32 bits keeps its low ones if it is written as bits, and is otherwise meant as a float.
std::string withinOneWord(const std::string& number) {
    char* end = nullptr;
    const uint64_t value = std::strtoull(number.c_str(), &end, 0);
    const std::string suffix = lowercase(end);
    if (value <= UINT32_MAX || (!suffix.empty() && suffix != "u")) return number;
    return suffix.empty() && number[0] != '0' ? number + ".0" : std::to_string(value & UINT32_MAX) + "u";
}

}  // namespace

bool Type::sameShape(const Type& other) const {
    return width == other.width && rows == other.rows && arrays == other.arrays && name == other.name;
}

Type Type::with(Base other) const {
    Type changed = *this;
    if (isNumeric()) changed.base = other;
    return changed;
}

std::string Type::spelling() const {
    if (base == Base::Void) return "void";
    if (base < Base::Bool) return name;
    const std::string_view scalar = scalarNames[static_cast<int>(base) - static_cast<int>(Base::Bool)].first;
    if (rows > 0) return fmt::format("{}{}x{}", scalar, rows, width);
    return width > 1 ? fmt::format("{}{}", scalar, width) : std::string(scalar);
}

std::optional<Type> builtInType(std::string_view name) {
    if (name == "void") return Type{Base::Void};
    if (std::optional<Type> numeric = numericType(name)) return numeric;
    if (isAmong(name, resourceNames)) return Type{.base = Base::Resource, .name = std::string(name)};
    return std::nullopt;
}

Type commonType(const Type& a, const Type& b) {
    if (!a.isNumeric() || !b.isNumeric()) return {};
    const Base base = std::max(a.base, b.base);
    if (a.isScalar()) return b.with(base);
    if (b.isScalar()) return a.with(base);
    if (a.isMatrix() != b.isMatrix()) return {};
    return {base, std::min(a.width, b.width), std::min(a.rows, b.rows)};
}

void normalizeSpelling(Tokens& tokens) {
    Tokens result;
    result.reserve(tokens.size());
    for (Cursor in(tokens); !in.done();) {
        Token token = in.next();
        if (token.kind == TokenKind::Number && (token.text.ends_with('h') || token.text.ends_with('H'))) {
            token.text.pop_back();
            if (token.text.find_first_of(".eE") == std::string::npos) token.text += ".0";
        } else if (token.kind == TokenKind::Number) {
            token.text = withinOneWord(token.text);
        } else if (token.isName()) {
            if (token.is("unsigned")) token.text = in.peek().text.starts_with("int") ? "u" + in.next().text : "uint";
            if (token.is("vector") || token.is("matrix")) token.text = templatedType(token, in);
            if (token.is("sampler")) token.text = "sampler2D";
            if (const std::optional<Type> type = numericType(token.text)) token.text = type->spelling();
            if (isAmong(token.text, reservedNames)) token.text.insert(0, ownPrefix);
        }
        result.push_back(std::move(token));
    }
    tokens = std::move(result);
}

bool isQualifier(const Token& token) {
    return token.isName() && isAmong(token.text,
                                     "static const uniform extern inline volatile precise shared groupshared row_major "
                                     "column_major in out inout linear centroid nointerpolation noperspective sample "
                                     "snorm unorm point line triangle lineadj triangleadj InputPatch OutputPatch");
}

bool isStream(const Type& type) {
    return isAmong(type.name, "PointStream LineStream TriangleStream");
}

}  // namespace wavereel::shaderlab
