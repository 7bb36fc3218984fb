#pragma once

#include "shaderlab/syntax/syntax.hpp"

namespace wavereel::shaderlab {

/// What a pass with no program draws.
struct FixedFunctionProgram {
    std::string program;
    bool isLit = false;  ///< It reads the lights of a "Vertex" pass.
};

/// From the pass's Color, Material, Lighting, SetTexture, AlphaTest and Fog commands. Throws InputError.
FixedFunctionProgram fixedFunctionOf(std::span<const TokenSpan> commands, std::span<const Property> properties);

}  // namespace wavereel::shaderlab
