#pragma once

#include "render/plan/view_plan.hpp"

namespace wavereel {

/// Fills in the `cost` of each of a view's items, but not of its texture cameras'.
void estimateCosts(ViewPlan& plan);

/// The sum of their costs, in the operations of gpu/splitting.hpp.
double operationsOf(std::span<const DrawItem> items);

/// An item's triangles and copies.
gpu::DrawRange rangeOf(const DrawItem& item);

}  // namespace wavereel
