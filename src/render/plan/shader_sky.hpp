#pragma once

#include "render/plan/shaderlab/shader_items.hpp"

// A background that a skybox shader draws.

namespace wavereel {

constexpr int skyLightWidth = 512;  ///< Of the sharpest panorama that lights.

/// Its passes, as the view's camera sees them. They draw only where nothing has written a depth.
std::vector<DrawItem> shaderSkyItems(ViewPlan& plan, ShaderItems& shaders);

/// Adds six views of it from the origin, for the materials that it lights.
void planSkyLight(ViewPlan& plan, ShaderItems& shaders);

/// A `worldFromView` along +X, -X, +Y, -Y, +Z or -Z, as shaders/post/sky_light.comp expects them.
glm::mat4 cubeFaceView(int face, const glm::vec3& position);

/// `width` is a power of two, and at least 32.
Panoramas panoramaSpecs(const std::string& owner, int width);

}  // namespace wavereel
