#pragma once

#include "render/plan/view_plan.hpp"

namespace wavereel {

/// In the working space, the scene's ambient colours straight up, on the level and straight down.
std::array<glm::vec3, 3> ambientColorsOf(const ViewPlan& plan);

/// Fills the ambient light of the plan's block, or leaves its harmonics to the device. The plan's space is set.
void describeAmbient(ViewPlan& plan);

}  // namespace wavereel
