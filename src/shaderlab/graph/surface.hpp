#pragma once

#include "shaderlab/graph/graph.hpp"

namespace wavereel::shaderlab::graph {

enum class Material { Unlit, Lit, Sprite, Fullscreen };

/// What a graph's target asks of its passes.
struct Surface {
    bool isBuiltIn = false;
    Material material = Material::Unlit;
    bool transparent = false;
    bool clips = false;
    bool castsShadows = false;
    std::vector<std::string> blocks;  ///< Those of the fragment stage that it reads.
    std::vector<std::string> macros;  ///< For shaders/unity/graph.
    std::string state;                ///< ShaderLab's commands for all passes, a line each.
    std::string blend;                ///< The factors of the pass that draws its colour; empty for none.
};

/// By its Universal target, or else its Built-In one. Throws InputError if it has neither.
Surface surfaceOf(const Graph& graph, const std::string& fileName, Diagnostics& diagnostics);

}  // namespace wavereel::shaderlab::graph
