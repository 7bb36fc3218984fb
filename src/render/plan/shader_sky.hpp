#pragma once

#include "render/plan/shaderlab/shader_items.hpp"

// A background that a skybox shader draws.

namespace wavereel {

constexpr int skyLightWidth = 512;  ///< Of the sharpest panorama that lights.

/// Its passes, as the view's camera sees them. They draw only where nothing has written a depth.
std::vector<DrawItem> shaderSkyItems(ViewPlan& plan, ShaderItems& shaders);

/// Six views of it, for the materials that it lights.
SkyLight planSkyLight(ViewPlan& plan, ShaderItems& shaders);

}  // namespace wavereel
