#pragma once

#include <vector>

#include "render/frame_plan.hpp"
#include "render/plan/view_plan.hpp"

namespace wavereel {

/// Lines around what each light and projector reaches, as sprites without an image, cut to the panel.
std::vector<Sprite> frustumOutlines(const ViewPlan& plan, const Panel& panel);

}  // namespace wavereel
