#pragma once

#include "render/plan/view_plan.hpp"

// What built-in water and glass see behind them: a grab, and the depth of all that is solid.

namespace wavereel {

/// The depth of the batches that write any and have no foam, with its top row first. This has the plan draw it.
gpu::ImageSpec requestSolidDepth(ViewPlan& plan);

/// Draws what lies behind each transmissive batch before it, and the rest of its queue after it.
void orderAroundTransmission(ViewPlan& plan);

/// A transmissive batch hides what is drawn behind it later. So the parts of these batches that lie behind it are
/// drawn before it too, and its depth test leaves the rest for their own turn.
struct Cut {
    size_t place = 0;  ///< The transmissive batch's, in the plan's `visible`.
    std::vector<const DrawBatch*> crossing;
};

/// In the order of drawing, which `orderAroundTransmission` must have settled.
std::vector<Cut> findCuts(const ViewPlan& plan);

/// The picture so far, for a batch whose item comes next. It adds a grab, unless the last one will do.
gpu::ImageSpec requestBehind(ViewPlan& plan, const DrawBatch& batch);

}  // namespace wavereel
