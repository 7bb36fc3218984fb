#pragma once

#include "render/plan/shaderlab/shader_items.hpp"

namespace wavereel {

/// Adds the passes of the camera's image effects to the plan, if it has any.
void planEffects(ViewPlan& plan, ShaderItems& shaders);

}  // namespace wavereel
