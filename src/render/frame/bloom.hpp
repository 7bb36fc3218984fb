#pragma once

#include "render/resources/bound_view.hpp"

namespace wavereel {

void listBloomPipelines(const ViewPlan& plan, gpu::PipelineList& list);

/// Blurs `excess`, the light above the plan's threshold, and lays it over `picture`, a tone-mapped sum of passes.
void addBloom(const BoundView& view, gpu::DeviceImage& excess, gpu::DeviceImage& picture);

}  // namespace wavereel
