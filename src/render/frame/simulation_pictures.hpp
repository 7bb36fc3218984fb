#pragma once

#include "render/plan/simulations.hpp"
#include "render/resources/checkpoints.hpp"
#include "render/resources/context.hpp"

namespace wavereel {

/// Leaves a state in a simulation's picture 0, ready to be sampled. With none, that is its initial value.
void restoreState(RenderContext& context, gpu::Commands& commands, const SimulationRules& rules,
                  const Checkpoint* state);

/// Leaves the picture ready to be sampled. Unless it is still up to date, this calls `recordView` for its view.
void showSimulation(RenderContext& context, gpu::Commands& commands, const SimulationPicture& shown,
                    const std::function<void(const ViewPlan&)>& recordView);

}  // namespace wavereel
