#pragma once

#include "core/image.hpp"
#include "render/plan/draw_list.hpp"

// How much of a target a batch takes up, if it stays in its bounds.

namespace wavereel {

/// The pixels that it may reach.
Region screenAreaOf(const DrawBatch& batch, const glm::mat4& clipFromWorld, Size target);

/// About how many pixels its triangles cover, each layer counted. It looks at a few dozen of them.
double coveredPixels(const DrawBatch& batch, const DrawList& draws, const glm::mat4& clipFromWorld, Size target);

inline size_t totalTriangles(const DrawBatch& batch) {
    return batch.triangleCount() * batch.copyCount;
}

}  // namespace wavereel
