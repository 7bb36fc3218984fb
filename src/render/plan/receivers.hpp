#pragma once

#include "render/plan/view_plan.hpp"

namespace wavereel {

/// FLAG_SHEET and FLAG_WALLS, for a batch that looks into depth maps. With them, floors and water are spared the parts
/// of a lookup that cannot matter there.
uint32_t receiverFlagsOf(const ViewPlan& plan, const DrawBatch& batch);

}  // namespace wavereel
