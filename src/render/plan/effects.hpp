#pragma once

#include "render/plan/shaderlab/shader_items.hpp"

namespace wavereel {

/// Draws a pass over all of `target`, as Graphics.Blit does. Where it blends or discards, it finds `under`.
DrawPass blitPass(ViewPlan& plan, ShaderItems& shaders, ShaderDraw draw, const gpu::ImageSpec& under,
                  const gpu::ImageSpec& target);

/// Adds the passes of the camera's image effects to the plan, if it has any.
void planEffects(ViewPlan& plan, ShaderItems& shaders);

}  // namespace wavereel
