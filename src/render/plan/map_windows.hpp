#pragma once

#include <span>

#include "render/plan/cascades.hpp"
#include "render/plan/map_plan.hpp"

namespace wavereel {

/// Narrows each of a sun's maps to the part in which a point in view can find a shadow. Nothing else of it is cleared,
/// drawn or read, and the picture stays the same. `tiles` have their batches, and are those of `cascades`.
void narrowWindows(std::span<Tile> tiles, std::span<const Cascade> cascades, const ViewCamera& camera,
                   const DrawList& draws);

}  // namespace wavereel
