#pragma once

#include <map>
#include <span>

#include "shaderlab/hlsl/types.hpp"

namespace wavereel::shaderlab {

bool isIntrinsic(std::string_view name);

/// True for those that work on each component alone, and so take arguments of one common shape.
bool takesCommonShape(std::string_view name);

/// `Base::Unknown` where we cannot tell.
Type intrinsicResult(std::string_view name, std::span<const Type> arguments);

/// Functions of our own that stand in where SPIR-V's meaning differs from Direct3D's, or is undefined.
/// Each call returns the function's name, and adds its text to `definitions` the first time.
class Helpers {
public:
    /// `fmod`, `clamp` or `smoothstep`; empty for any other intrinsic.
    std::string intrinsic(std::string_view name, const Type& type);

    /// `%`, which truncates. SPIR-V leaves the remainder of negative integers undefined.
    std::string remainder(const Type& type);

    /// `*` between matrices, element by element.
    std::string elementProduct(const Type& type);

    /// `pow` with a small whole exponent, which Direct3D's compiler multiplies out, so the base may be negative.
    std::string power(const Type& type, int exponent);

    std::string definitions() const;

    /// For an intrinsic that works on each number of a matrix, as the compiler's do not. Empty for any other.
    std::string rowByRow(std::string_view name, const Type& type, size_t arguments);

private:
    std::string define(std::string_view purpose, const Type& type, std::string_view parameters, std::string_view body);

    std::map<std::string, std::string> functions_;
};

}  // namespace wavereel::shaderlab
