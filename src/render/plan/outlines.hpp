#pragma once

#include <vector>

#include "render/plan/view_plan.hpp"
#include "scene/state/marks_state.hpp"

namespace wavereel {

/// Adds lines around what each light and projector reaches. Nothing hides them.
void outlineFrusta(const ViewPlan& plan, std::vector<MarkLine>& lines);

}  // namespace wavereel
