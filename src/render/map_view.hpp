#pragma once

#include "render/bound_view.hpp"

namespace wavereel {

/// The picture of a view that shows a light's maps or a projector's cookie.
gpu::DeviceImage& showMap(RenderContext& context, gpu::Commands& commands, const BoundView& view);

}  // namespace wavereel
