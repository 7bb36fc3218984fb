#pragma once

#include "render/plan/view_plan.hpp"

namespace wavereel {

/// Fills in a plan's colour space, formats, block and constants, once its maps are placed.
void describeView(ViewPlan& plan, const ViewSettings& settings);

}  // namespace wavereel
