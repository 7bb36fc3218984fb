#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shaderlab/shader.hpp"

// Guesses at how a shader is best shown when no scene says.

namespace wavereel {

enum class ShaderUse { Surface, ImageEffect, Projector };

ShaderUse guessUse(const shaderlab::Shader& shader);

/// "plane" for a shader that moves with time and never reads a normal, as water and flags do; otherwise "sphere".
std::string guessShape(const shaderlab::Shader& shader);

struct StandIn {
    std::string property;
    std::string_view pattern;
};

/// Patterns for the textures whose plain defaults would hide what the shader does.
std::vector<StandIn> guessPatterns(const shaderlab::Shader& shader, ShaderUse use);

}  // namespace wavereel
