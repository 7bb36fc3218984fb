#pragma once

#include <vector>

#include "render/plan/draw_item.hpp"

namespace wavereel {

enum class TileKind { Shadow, Silhouette, Occluders };

/// One depth map to draw into the atlas.
struct Tile {
    TileKind kind = TileKind::Shadow;
    int owner = 0;  ///< Its light or projector, in the scene's state.
    glm::mat4 clipFromWorld{1};
    int resolution = 0;
    Region window;  ///< The part that lookups read, and so all that has to be drawn.
    std::vector<uint32_t> batches;
    std::vector<DrawItem> items;  ///< What those batches draw here.

    int page = 0;
    glm::ivec2 origin{0};
    shader::TileBlock block{};
};

struct LightMaps {
    int firstTile = 0;
    int tileCount = 0;
    uint32_t kind = 0;  ///< FILTER_ and LAYOUT_ bits; 0 if it has no maps.
};

struct ProjectorMaps {
    int silhouetteTile = -1;
    int occlusionTile = -1;
    float casterDepth = 0;  ///< Along its axis.
};

/// Every depth map that one view needs, packed into square pages.
struct MapPlan {
    std::vector<Tile> tiles;
    std::vector<LightMaps> lights;  ///< As the scene's state numbers them.
    std::vector<ProjectorMaps> projectors;
    int pageSide = 1;
    int pageCount = 1;
};

/// `visible` are the batches in view. Maps that are `shown` themselves are drawn whole, and even if no batch shows
/// shadows.
MapPlan planMaps(const SceneState& state, const ViewCamera& camera, const DrawList& draws,
                 const std::vector<uint32_t>& visible, bool shown);

}  // namespace wavereel
