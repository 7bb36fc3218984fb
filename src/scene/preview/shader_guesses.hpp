#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "scene/description/shader_use.hpp"
#include "shaderlab/shader.hpp"

// Guesses at how a shader is best shown when no scene says.

namespace wavereel {

template <class Choice>
struct Guess {
    Choice choice;
    std::string_view reason;  ///< It follows "since".
};

Guess<ShaderUse> guessUse(const shaderlab::Shader& shader);

/// The name of the shape for a surface.
Guess<std::string> guessShape(const shaderlab::Shader& shader);

/// Whether it has a geometry stage or tessellates.
bool addsTriangles(const shaderlab::Shader& shader);

/// Whether it reads the opaque texture in a queue that is drawn before there is one.
bool needsLateQueue(const shaderlab::Shader& shader);

/// The numbers, vectors and matrices that it reads and that are no properties: a script sets them.
std::set<std::string> scriptedUniforms(const shaderlab::Shader& shader);

struct StandIn {
    std::string property;
    std::string_view pattern;
};

/// Patterns for the textures whose plain defaults would hide what the shader does, and for those whose own images are
/// `lost`.
std::vector<StandIn> guessPatterns(const shaderlab::Shader& shader, ShaderUse use, const std::set<std::string>& lost);

}  // namespace wavereel
