#pragma once

#include "render/plan/view_plan.hpp"

namespace wavereel {

/// Finds where drawing the items of `BlendOrder::PerPixel` in turn may put a farther surface over a nearer one. For
/// each item it gives the index after the last that it is so tangled with, which may be itself; 0 if there is none.
/// When in doubt, or if the search would take long, it finds a tangle.
std::vector<size_t> findTangles(std::span<const DrawItem> items, const ViewPlan& plan);

/// Moves each item of `BlendOrder::PerPixel` ahead of those that its box lies wholly behind, as a wide sheet's may
/// though its middle is the nearer. Returns whether any moved. It stops early if the search would take long.
bool moveHiddenAhead(std::span<DrawItem> items, const ViewPlan& plan);

}  // namespace wavereel
