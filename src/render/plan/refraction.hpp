#pragma once

#include "render/plan/view_plan.hpp"

// What built-in water and glass see behind them: a grab, and the depth of all that is solid.

namespace wavereel {

/// The depth of the batches that write any and have no foam, with its top row first. This has the plan draw it.
gpu::ImageSpec requestSolidDepth(ViewPlan& plan);

/// Draws what lies behind each transmissive batch before it, and the rest of its queue after it.
void orderAroundTransmission(ViewPlan& plan);

/// The picture so far, for a batch whose item comes next. It adds a grab, unless the last one will do.
gpu::ImageSpec requestBehind(ViewPlan& plan, const DrawBatch& batch);

}  // namespace wavereel
