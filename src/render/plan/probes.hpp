#pragma once

#include "render/plan/view_plan.hpp"

// What shiny surfaces reflect: cubes that grow blurrier from level to level.

namespace wavereel {

/// Whether the batch reflects a probe or the scene's own cube, rather than the sky.
inline bool reflectsProbe(const ViewPlan& plan, const DrawBatch& batch) {
    return batch.probe >= 0 || plan.state->reflections.cube.faces != nullptr;
}

/// The cube that the batch reflects, which this has the plan fill.
gpu::ImageSpec requestCube(ViewPlan& plan, const DrawBatch& batch);

/// Where that cube was seen from, and how bright it is.
shader::ProbeBlock probeBlockOf(const ViewPlan& plan, const DrawBatch& batch);

/// FLAG_PROBE and FLAG_BOXED, as they apply.
uint32_t probeFlagsOf(const ViewPlan& plan, const DrawBatch& batch);

/// Adds the probes that the items of a view and of its texture cameras have asked for.
void planProbes(ViewPlan& plan, bool checksLoops);

}  // namespace wavereel
