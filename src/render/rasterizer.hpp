#pragma once

#include "render/bound_view.hpp"
#include "render/plan/sampling.hpp"

namespace wavereel {

/// A pass's place among those of its panel.
struct PassOrder {
    int index = 0;
    int count = 1;
};

/// A way to turn a view's triangles into pixels.
class Rasterizer {
public:
    virtual ~Rasterizer() = default;

    /// Makes the plan ready and draws its shadow maps, silhouettes and occluders.
    virtual BoundView drawMaps(gpu::Commands& commands, const ViewPlan& plan) = 0;

    /// Draws one pass. What comes back after the last is the panel's picture: one sample a pixel, tone-mapped,
    /// premultiplied and in the working space. It lasts until the next panel of its size is drawn.
    virtual gpu::DeviceImage& drawColor(gpu::Commands& commands, const BoundView& view, const SamplePass& pass,
                                        PassOrder order) = 0;
};

}  // namespace wavereel
