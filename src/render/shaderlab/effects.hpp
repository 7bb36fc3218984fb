#pragma once

#include "render/bound_view.hpp"

namespace wavereel {

/// Runs the camera's image effects over a view's finished picture, and returns the picture that takes its place.
gpu::DeviceImage& applyEffects(RenderContext& context, gpu::Commands& commands, const BoundView& view,
                               gpu::DeviceImage& picture);

}  // namespace wavereel
