#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shaderlab/program.hpp"

// The one door to an HLSL compiler. glslang's front end is deprecated upstream; to move to another, such as DXC,
// replace glslang_compiler.cpp. The text that arrives here is plain HLSL with explicit locations and bindings.

namespace wavereel::shaderlab {

struct CompileError {
    int line = 0;  ///< Of the text, from 1; 0 if unknown.
    std::string message;
};

/// SPIR-V for Vulkan 1.3, not yet legalised, whose entry point is "main". Loose uniforms make up a block in set 1, at
/// the stage's binding, with the members' names kept. Any thread may call this. Throws CompileError.
std::vector<uint32_t> compileHlsl(const std::string& code, StageKind stage, const std::string& entry);

/// Of the library behind `compileHlsl`.
std::string compilerVersion();

}  // namespace wavereel::shaderlab
