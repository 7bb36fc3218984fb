#pragma once

#include "render/resources/bound_view.hpp"

namespace wavereel {

void listSkyLightPipelines(gpu::PipelineList& list);

/// Fills the panoramas of the plan's `skyLight` from its faces, which are drawn.
void gatherSkyLight(const BoundView& view);

}  // namespace wavereel
