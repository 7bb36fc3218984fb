#pragma once

#include "scene/state/shader_state.hpp"

namespace wavereel {

/// Its grabs and the passes that draw colour, in the order of drawing.
std::vector<const shaderlab::Pass*> colorPassesOf(const ShaderMaterialState& material);

/// The pass that draws the surface itself, rather than an outline before it or more light after it; null if none does.
const shaderlab::Pass* surfacePassOf(const ShaderMaterialState& material);

}  // namespace wavereel
