#pragma once

#include "render/plan/draw_item.hpp"
#include "shaderlab/render_state.hpp"

namespace wavereel {

/// ShaderLab's unit of offset is a step of a 24-bit buffer. A float's is far finer: too fine to cover the rounding by
/// which two programs place one surface differently.
constexpr float offsetUnit = 32;

/// Gives an item ShaderLab's fixed-function state, in Vulkan's terms and under reversed depth.
void applyState(const shaderlab::RenderState& state, DrawItem& item);

/// What a program must do to its alpha, for a blend from `keepCoverageInAlpha`.
enum class Coverage {
    OwnAlpha,
    Full,
    Brightness,  ///< Added light covers as much as its brightest channel.
};

/// Shaders write whatever alpha they like, since a screen ignores it. This makes a pass leave its coverage there, as a
/// transparent picture needs.
Coverage keepCoverageInAlpha(gpu::BlendState& blend);

}  // namespace wavereel
