#pragma once

#include "render/shaderlab/program_runner.hpp"

namespace wavereel {

class HardwareRasterizer;

/// Draws each of the state's texture cameras, in order. Each sees the pictures of those before it.
CameraPictures drawTextureCameras(HardwareRasterizer& rasterizer, RenderContext& context, gpu::Commands& commands,
                                  const SceneState& state);

}  // namespace wavereel
