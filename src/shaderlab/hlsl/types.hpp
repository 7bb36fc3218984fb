#pragma once

#include <optional>
#include <string>

#include "shaderlab/text/tokens.hpp"

namespace wavereel::shaderlab {

/// Every name that we add to a program starts with this.
constexpr std::string_view ownPrefix = "wr_";

/// The numeric ones are in the order in which arithmetic promotes them.
enum class Base { Unknown, Void, Struct, Resource, Bool, Int, Uint, Float };

struct Type {
    Base base = Base::Unknown;
    int width = 1;     ///< A vector's components, or a matrix's columns.
    int rows = 0;      ///< 0 unless it is a matrix.
    int arrays = 0;    ///< How many subscripts lead to an element.
    std::string name;  ///< Of a struct or resource.

    bool isNumeric() const { return base >= Base::Bool && arrays == 0; }
    bool isScalar() const { return isNumeric() && rows == 0 && width == 1; }
    bool isVector() const { return isNumeric() && rows == 0 && width > 1; }
    bool isMatrix() const { return isNumeric() && rows > 0; }
    bool isInteger() const { return base == Base::Int || base == Base::Uint; }
    bool sameShape(const Type& other) const;
    Type with(Base other) const;

    /// As HLSL writes it, without array bounds.
    std::string spelling() const;

    bool operator==(const Type&) const = default;
};

/// One of the language's own types, after `normalizeSpelling`.
std::optional<Type> builtInType(std::string_view name);

/// What HLSL's arithmetic makes of two operands: a scalar spreads, and the longer vector is cut short.
Type commonType(const Type& a, const Type& b);

/// Leaves one spelling for each type (`fixed3`, `half3` and `vector<float, 3>` all become `float3`), and renames
/// the words that Cg allows but the compiler reserves.
void normalizeSpelling(Tokens& tokens);

/// Words that may stand before a type.
bool isQualifier(const Token& token);

/// Whether a geometry function appends to it.
bool isStream(const Type& type);

}  // namespace wavereel::shaderlab
