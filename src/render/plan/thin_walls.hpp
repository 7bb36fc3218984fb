#pragma once

#include "render/plan/view_plan.hpp"

namespace wavereel {

/// FLAG_WALLS, unless no wall can stand on the batch. Floors and water that nothing touches are so spared the lookup
/// that keeps light from leaking through a thin one.
uint32_t wallFlagOf(const ViewPlan& plan, const DrawBatch& batch);

}  // namespace wavereel
