#pragma once

#include "render/resources/bound_view.hpp"

namespace wavereel {

void listReflectionProbePipelines(const ViewPlan& plan, gpu::PipelineList& list);

/// Fills the plan's `skyCube`, and leaves it ready to be sampled.
void fillSkyCube(const BoundView& view);

/// Likewise the cube of one of its probes, whose views are drawn.
void fillProbe(const BoundView& view, const ProbePlan& probe);

}  // namespace wavereel
