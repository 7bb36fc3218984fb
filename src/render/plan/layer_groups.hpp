#pragma once

#include "render/plan/view_plan.hpp"

namespace wavereel {

/// Fills `plan.layerGroups` with the runs of items whose order has to be found in each pixel, because drawing them
/// as they are sorted may not give it. An item of `BlendOrder::Drawn` is moved out of such a run, but never past a grab
/// or another of its kind.
void planLayerGroups(ViewPlan& plan);

/// Whether the item of this index is in one of the groups.
bool isLayered(std::span<const LayerGroup> groups, size_t item);

}  // namespace wavereel
