#include "render/plan/tiles.hpp"

#include <algorithm>

#include <glm/matrix.hpp>

namespace wavereel {
namespace {

void place(Tile& tile, int page, glm::ivec2 origin) {
    tile.page = page;
    tile.origin = origin;
    // Rows run downwards, as in every target.
    const double half = tile.resolution / 2.0;
    const glm::dmat4 mapFromClip{
        {half, 0, 0, 0}, {0, -half, 0, 0}, {0, 0, 1, 0}, {origin.x + half, origin.y + half, 0, 1}};
    const glm::dmat4 mapFromWorld = mapFromClip * glm::dmat4(tile.clipFromWorld);
    tile.block.mapFromWorld = mapFromWorld;
    tile.block.mapPlaneFromWorldPlane = glm::transpose(glm::inverse(mapFromWorld));
    const glm::ivec2 first = origin + glm::ivec2(tile.window.x, tile.window.y);
    tile.block.window = {first, first + glm::ivec2(tile.window.width, tile.window.height)};
    tile.block.page = static_cast<float>(page);
}

}  // namespace

Tile parallelTile(const glm::mat4& viewFromWorld, float side, float near, float far, int resolution) {
    const float texelSize = side / static_cast<float>(resolution);
    return {.clipFromWorld = parallelProjection(glm::vec2(side / 2), near, far) * viewFromWorld,
            .resolution = resolution,
            .window = {0, 0, resolution, resolution},
            .block = {.texelSize = texelSize, .depthStep = texelSize / (far - near)}};
}

Tile perspectiveTile(const glm::mat4& viewFromWorld, float halfTangent, float near, float far, int resolution) {
    const float texelSize = 2 * halfTangent / static_cast<float>(resolution);
    return {.clipFromWorld = endlessProjection(halfTangent, near) * viewFromWorld,
            .resolution = resolution,
            .window = {0, 0, resolution, resolution},
            .block = {.texelSize = texelSize, .depthStep = texelSize, .near = near, .far = far}};
}

void gatherBatches(Tile& tile, const DrawList& draws, const std::function<bool(const DrawBatch&)>& wanted) {
    const Frustum frustum(tile.clipFromWorld);
    for (uint32_t index = 0; index < draws.batches.size(); ++index) {
        const DrawBatch& batch = draws.batches[index];
        if (wanted(batch) && batch.mayTouch(frustum)) tile.batches.push_back(index);
    }
}

void packTiles(MapPlan& plan) {
    std::vector<Tile*> largestFirst;
    largestFirst.reserve(plan.tiles.size());
    for (Tile& tile : plan.tiles) largestFirst.push_back(&tile);
    if (largestFirst.empty()) return;
    std::ranges::stable_sort(largestFirst, std::greater(), &Tile::resolution);
    plan.pageSide = largestFirst.front()->resolution;

    // Shelves, each as high as its first tile.
    glm::ivec2 next{0};
    int shelfHeight = plan.pageSide;
    for (Tile* tile : largestFirst) {
        if (next.x + tile->resolution > plan.pageSide) {
            next = {0, next.y + shelfHeight};
            shelfHeight = tile->resolution;
        }
        if (next.y + tile->resolution > plan.pageSide) {
            next.y = 0;
            ++plan.pageCount;
        }
        place(*tile, plan.pageCount - 1, next);
        tile->block.atlasTexel = 1.0f / static_cast<float>(plan.pageSide);
        next.x += tile->resolution;
    }
}

}  // namespace wavereel
