#pragma once

#include "gpu/image_spec.hpp"

namespace wavereel {

/// What a pipeline that draws over the panels must know of the canvas.
struct CanvasFormat {
    VkFormat raw;     ///< Of its raw view.
    bool holdsLight;  ///< Linear light; otherwise sRGB values. Either is multiplied by alpha.
};

}  // namespace wavereel
