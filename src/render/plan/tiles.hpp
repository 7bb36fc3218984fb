#pragma once

#include <functional>

#include "render/plan/map_plan.hpp"

namespace wavereel {

/// A map that looks along a space's +Z with parallel rays, over a square of `side` around that axis.
Tile parallelTile(const glm::mat4& viewFromWorld, float side, float near, float far, int resolution);

/// A map that looks along a space's +Z from its origin. Nothing is cut off at `far`.
Tile perspectiveTile(const glm::mat4& viewFromWorld, float halfTangent, float near, float far, int resolution);

/// Lists in the tile the wanted batches that it may see.
void gatherBatches(Tile& tile, const DrawList& draws, const std::function<bool(const DrawBatch&)>& wanted);

/// Gives every tile a place in the atlas, and completes its block.
void packTiles(MapPlan& plan);

}  // namespace wavereel
