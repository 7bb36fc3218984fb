#pragma once

#include "gpu/pipelines.hpp"
#include "shaderlab/render_state.hpp"

namespace wavereel {

/// ShaderLab's fixed-function state in Vulkan's terms, under reversed depth.
gpu::GraphicsSpec pipelineStateOf(const shaderlab::RenderState& state);

/// Shaders write whatever alpha they like, since a screen ignores it. This makes a pass leave its coverage there, as a
/// transparent picture needs. Returns wr_Output.x and wr_Output.z (shaders/unity/UnityShaderVariables.cginc).
std::pair<float, float> keepCoverageInAlpha(gpu::BlendState& blend);

}  // namespace wavereel
