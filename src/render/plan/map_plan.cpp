#include "render/plan/map_plan.hpp"

#include <algorithm>

#include "render/plan/light_maps.hpp"
#include "render/plan/tiles.hpp"
#include "scene/state/waves.hpp"

namespace wavereel {
namespace {

/// The least depth, along a projector's axis, of any displaced point of its caster.
float casterDepth(const SceneState& state, const ViewCamera& lens, uint8_t bit) {
    constexpr size_t mostPoints = 1 << 20;  // Past this, a copy's box stands in for its vertices.
    float least = std::numeric_limits<float>::max();
    for (const ObjectState& object : state.objects) {
        if ((object.casterOf & bit) == 0) continue;
        const std::vector<WaveState>& waves = state.materials[object.material].waves;
        std::vector<glm::vec3> points;
        if (object.mesh->positions.size() * object.worldFromObject.size() <= mostPoints) {
            for (const glm::vec3& rest : object.mesh->positions) points.push_back(displace(rest, waves));
        } else {
            const Bounds box = displacedBounds(object.mesh->bounds, waves);
            for (int corner = 0; corner < 8; ++corner) points.push_back(box.corner(corner));
        }
        for (const glm::mat4& worldFromObject : object.worldFromObject) {
            const glm::vec4 plane = lens.depthPlane() * worldFromObject;
            for (const glm::vec3& point : points) least = std::min(least, glm::dot(plane, glm::vec4(point, 1)));
        }
    }
    return least == std::numeric_limits<float>::max() ? lens.lens.near : std::max(least, lens.lens.near);
}

ProjectorMaps addProjectorMaps(std::vector<Tile>& tiles, const SceneState& state, int index, const DrawList& draws) {
    const ProjectorState& projector = state.projectors[index];
    const ViewCamera lens(projector.lens, 1);
    const auto bit = static_cast<uint8_t>(1 << index);
    const auto addTile = [&](TileKind kind, float near, const std::function<bool(const DrawBatch&)>& wanted) {
        // A little past the far plane, so that a surface lying in it is still seen.
        const float far = std::max(near, lens.lens.far) + 0.01f * (lens.lens.far - lens.lens.near);
        Tile tile = lens.parallel()
                        ? parallelTile(lens.viewFromWorld, 2 * lens.halfExtent.y, near, far, projector.resolution)
                        : perspectiveTile(lens.viewFromWorld, lens.halfExtent.y, near, far, projector.resolution);
        tile.kind = kind;
        tile.owner = index;
        gatherBatches(tile, draws, wanted);
        tiles.push_back(std::move(tile));
        return static_cast<int>(tiles.size()) - 1;
    };

    ProjectorMaps maps{.casterDepth = lens.lens.near};
    if (projector.cookie == CookieType::Silhouette) {
        maps.silhouetteTile = addTile(TileKind::Silhouette, lens.lens.near, [&](const DrawBatch& batch) {
            return (batch.object->silhouetteOf & bit) != 0 && canCast(*batch.material);
        });
    }
    if (projector.occlusion && projector.material < 0) {
        maps.casterDepth = casterDepth(state, lens, bit);
        maps.occlusionTile = addTile(TileKind::Occluders, maps.casterDepth, [&](const DrawBatch& batch) {
            return (batch.object->ignoredBy & bit) == 0 && batch.object->casting != Casting::Only &&
                   isSolid(*batch.material);
        });
    }
    return maps;
}

}  // namespace

MapPlan planMaps(const SceneState& state, const ViewCamera& camera, const DrawList& draws,
                 const std::vector<uint32_t>& visible, bool shown) {
    const bool shadowsShow =
        shown || std::ranges::any_of(visible, [&](uint32_t index) { return showsShadows(draws.batches[index]); });
    MapPlan plan;
    for (int index = 0; index < std::ssize(state.lights); ++index) {
        const bool wanted = shadowsShow && state.lights[index].shadows != ShadowMode::None;
        plan.lights.push_back(wanted ? addLightMaps(plan.tiles, state, index, camera, draws, visible, shown)
                                     : LightMaps{});
    }
    for (int index = 0; index < std::ssize(state.projectors); ++index) {
        plan.projectors.push_back(addProjectorMaps(plan.tiles, state, index, draws));
    }
    packTiles(plan);
    return plan;
}

}  // namespace wavereel
