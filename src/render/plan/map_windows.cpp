#include "render/plan/map_windows.hpp"

#include <algorithm>

namespace wavereel {
namespace {

const Bounds everywhere{glm::vec3(-2), glm::vec3(2)};  ///< In a map's clip space.

/// In x and y.
Bounds intersection(const Bounds& a, const Bounds& b) {
    const glm::vec2 low = glm::max(a.low, b.low);
    const glm::vec2 high = glm::min(a.high, b.high);
    return low.x > high.x || low.y > high.y ? Bounds{} : Bounds{{low, 0}, {high, 0}};
}

/// Around the view up to a depth. It is a tenth wider, since sample passes shade up to a pixel outside it.
Bounds viewInMap(const Tile& tile, const ViewCamera& camera, float depth) {
    Bounds box;
    for (int index = 0; index < 8; ++index) {
        const float z = (index & 4) != 0 ? depth : std::min(camera.lens.near, 0.0f);
        const glm::vec2 side((index & 1) != 0 ? 1.1f : -1.1f, (index & 2) != 0 ? 1.1f : -1.1f);
        const glm::vec4 corner(side * camera.halfExtent * (camera.parallel() ? 1 : z), z, 1);
        box.add(glm::vec3(tile.clipFromWorld * camera.lens.worldFromView * corner));
    }
    return box;
}

Bounds castersInMap(const Tile& tile, const DrawList& draws) {
    Bounds box;
    for (const uint32_t index : tile.batches) {
        const DrawBatch& batch = draws.batches[index];
        box.add(batch.staysInBounds ? batch.bounds.transformed(tile.clipFromWorld) : everywhere);
    }
    return box;
}

}  // namespace

void narrowWindows(std::span<Tile> tiles, std::span<const Cascade> cascades, const ViewCamera& camera,
                   const DrawList& draws) {
    // A point by a window's rim is left to the next map, whose filter must find no caster there either.
    constexpr float filterReach = 4;
    constexpr float rimTexels = 8;
    float coarsest = 0;
    for (const Tile& tile : tiles) coarsest = std::max(coarsest, tile.block.texelSize);

    for (size_t index = 0; index < tiles.size(); ++index) {
        Tile& tile = tiles[index];
        const float depth = std::min(cascades[index].lastDepth, 1.1f * camera.lens.far);
        const Bounds box = intersection(viewInMap(tile, camera, depth), castersInMap(tile, draws));
        if (box.empty()) {
            tile.window = {};
            continue;
        }
        const auto side = static_cast<float>(tile.resolution);
        const float margin = rimTexels + filterReach * coarsest / tile.block.texelSize;
        const glm::ivec2 first =
            glm::clamp((1.0f + glm::vec2(box.low.x, -box.high.y)) * side / 2.0f - margin, 0.0f, side);
        const glm::ivec2 end =
            glm::clamp((1.0f + glm::vec2(box.high.x, -box.low.y)) * side / 2.0f + margin + 1.0f, 0.0f, side);
        tile.window = {first.x, first.y, end.x - first.x, end.y - first.y};
    }
}

}  // namespace wavereel
