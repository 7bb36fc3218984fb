#pragma once

#include "render/resources/bound_view.hpp"

namespace wavereel {

void listReflectionProbePipelines(const ViewPlan& plan, gpu::PipelineList& list);

/// Fills the plan's probe, and leaves it ready to be sampled.
void drawReflectionProbe(const BoundView& view);

}  // namespace wavereel
