#pragma once

#include "render/plan/view_plan.hpp"
#include "scene/state/shader_state.hpp"

namespace wavereel {

/// The scene as a texture camera draws it: from its own place, with only its layers, and under its replacement shader.
SceneState sceneSeenBy(const TextureCameraState& camera, SceneState state);

/// For colours from 0 to 1. `isDeep` asks for 16 bits a channel in place of 8.
VkFormat clampedFormat(ColorSpace space, bool isDeep);

/// Where its picture is kept, for later views to read.
gpu::ImageSpec textureOf(const TextureCameraState& camera, ColorSpace space, bool isDeep);

}  // namespace wavereel
