#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "shaderlab/shader.hpp"

// Guesses at how a shader is best shown when no scene says.

namespace wavereel {

enum class ShaderUse { Surface, ImageEffect, Projector };

ShaderUse guessUse(const shaderlab::Shader& shader);

/// Of shaders that move with time, "plane" for water and for unlit ones that move their vertices, and "quad" for other
/// unlit ones. Otherwise "sphere".
std::string guessShape(const shaderlab::Shader& shader);

/// The numbers, vectors and matrices that it reads and that are no properties: a script sets them.
std::set<std::string> scriptedUniforms(const shaderlab::Shader& shader);

struct StandIn {
    std::string property;
    std::string_view pattern;
};

/// Patterns for the textures whose plain defaults would hide what the shader does.
std::vector<StandIn> guessPatterns(const shaderlab::Shader& shader, ShaderUse use);

}  // namespace wavereel
