#pragma once

#include "render/rasterizer.hpp"
#include "shaders/output.h"

namespace wavereel {

/// Whether a pass is less than the panel's finished picture, and so goes through the sum.
inline bool needsSum(const ViewPlan& plan, PassOrder order) {
    return order.count > 1 || plan.toneMapping != ToneMapping::None;
}

/// The running sum of a panel's passes, ready for a compute shader to add this pass with `accumulateBlockOf`.
gpu::DeviceImage& openSum(RenderContext& context, gpu::Commands& commands, const ViewPlan& plan, PassOrder order);

shader::AccumulateBlock accumulateBlockOf(const ViewPlan& plan, PassOrder order);

/// Tone-maps a pass, of one sample or four, and adds it to the sum, which it returns.
gpu::DeviceImage& accumulate(RenderContext& context, gpu::Commands& commands, const ViewPlan& plan,
                             gpu::DeviceImage& picture, PassOrder order);

}  // namespace wavereel
