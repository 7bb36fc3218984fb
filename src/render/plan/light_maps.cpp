#include "render/plan/light_maps.hpp"

#include <algorithm>

#include <glm/trigonometric.hpp>

#include "render/plan/cascades.hpp"
#include "render/plan/idle_floor.hpp"
#include "render/plan/map_windows.hpp"
#include "render/plan/tiles.hpp"

namespace wavereel {
namespace {

uint32_t filterOf(const LightState& light) {
    if (light.shadows == ShadowMode::Hard) return FILTER_HARD;
    return light.size > 0 ? FILTER_PENUMBRA : FILTER_SOFT;
}

/// How much wider than its subject a map must be, for the filter to stay inside it.
float widening(const LightState& light) {
    const int rim =
        std::min(8 + (filterOf(light) == FILTER_PENUMBRA ? WIDEST_PENUMBRA : 0), light.shadowResolution / 8);
    return static_cast<float>(light.shadowResolution) / static_cast<float>(light.shadowResolution - 2 * rim);
}

std::vector<Receiver> receiversOf(const ViewCamera& camera, const glm::mat4& lightFromWorld, const DrawList& draws,
                                  const std::vector<uint32_t>& visible) {
    std::vector<Receiver> receivers;
    for (const uint32_t index : visible) {
        if (!showsShadows(draws.batches[index])) continue;
        Receiver receiver{.nearest = camera.lens.far, .farthest = camera.lens.near};
        for (const glm::vec3& point : camera.visiblePart(draws.batches[index].bounds)) {
            receiver.nearest = std::min(receiver.nearest, camera.depthOf(point));
            receiver.farthest = std::max(receiver.farthest, camera.depthOf(point));
            receiver.inLight.add(glm::vec3(lightFromWorld * glm::vec4(point, 1)));
        }
        if (!receiver.inLight.empty()) receivers.push_back(receiver);
    }
    return receivers;
}

std::vector<Tile> sunTiles(int light, const SceneState& state, const ViewCamera& camera, const DrawList& draws,
                           const std::vector<uint32_t>& visible, bool whole) {
    const LightState& sun = state.lights[light];
    // The grid of texels is pinned to the middle of the scene, where a turning sun then disturbs it least.
    glm::mat4 worldFromLight = sun.worldFromLight;
    worldFromLight[3] = {state.restBounds.center(), 1};
    const glm::mat4 lightFromWorld = rigidInverse(worldFromLight);
    const std::vector<Receiver> receivers = receiversOf(camera, lightFromWorld, draws, visible);

    // Depth runs from the first caster, on screen or not, to the last receiver.
    Bounds reached = state.restBounds.transformed(lightFromWorld);
    reached.add(glm::vec3(0));
    for (const Receiver& receiver : receivers) reached.add(receiver.inLight);
    for (const DrawBatch& batch : draws.batches) {
        if (casts(batch)) reached.low.z = std::min(reached.low.z, batch.bounds.transformed(lightFromWorld).low.z);
    }

    const bool narrows = !whole && filterOf(sun) != FILTER_PENUMBRA;  // A penumbra's search reaches too far.
    const DrawBatch* floor = narrows ? idleFloor(draws, visible, camera, worldFromLight[2]) : nullptr;
    std::vector<Tile> tiles;
    std::vector<Cascade> cascades = chooseCascades(camera, lightFromWorld, state.restBounds, receivers);
    if (sun.shadowDistance) fadeOut(cascades, *sun.shadowDistance, receivers);
    for (const Cascade& cascade : cascades) {
        const float side = cascade.side * widening(sun);
        const float texelSize = side / static_cast<float>(sun.shadowResolution);
        const float slack = 0.05f * std::max(reached.size().z, side);
        const float near = reached.low.z - slack;
        const float far = reached.high.z + slack;
        // Moving by whole texels keeps edges from crawling.
        glm::mat4 viewFromWorld = lightFromWorld;
        viewFromWorld[3] -= glm::vec4(glm::round(cascade.center / texelSize) * texelSize, 0, 0);

        Tile& tile = tiles.emplace_back(parallelTile(viewFromWorld, side, near, far, sun.shadowResolution));
        tile.block.texelsWide = (far - near) * std::tan(glm::radians(std::min(sun.size, 170.0f)) / 2) / texelSize;
        tile.block.lastDepth = cascade.lastDepth;
        tile.block.fadeRate = 1 / cascade.fadeLength;
        gatherBatches(tile, draws,
                      [&](const DrawBatch& batch) { return casts(batch) && isLitBy(batch, light) && &batch != floor; });
    }
    if (narrows) narrowWindows(tiles, cascades, camera, draws);
    return tiles;
}

/// One map's texels grow too uneven past this angle, so a wider spot gets a cube.
bool needsCube(const LightState& light) {
    return light.type == LightType::Point || light.angleDegrees > 120;
}

/// In the order of `cubeFace` in shaders/shading/shadows.glsl.
glm::mat4 cubeFace(int face, const glm::vec3& position) {
    glm::vec3 forward(0);
    forward[face / 2] = face % 2 == 0 ? 1 : -1;
    const glm::vec3 up = face / 2 == 1 ? glm::vec3(0, 0, -forward.y) : glm::vec3(0, 1, 0);
    return {{glm::cross(up, forward), 0}, {up, 0}, {forward, 0}, {position, 1}};
}

std::vector<Tile> lampTiles(int light, const SceneState& state, const DrawList& draws) {
    const LightState& lamp = state.lights[light];
    const glm::vec3 position(lamp.worldFromLight[3]);
    const bool cube = needsCube(lamp);
    const float halfTangent = (cube ? 1 : std::tan(glm::radians(lamp.angleDegrees) / 2)) * widening(lamp);
    const float near = 1e-4f * lamp.range;  // Reversed depth loses no precision to a close near plane.
    const auto castsInRange = [&](const DrawBatch& batch) {
        const glm::vec3 closest = glm::clamp(position, batch.bounds.low, batch.bounds.high);
        return casts(batch) && isLitBy(batch, light) &&
               (!batch.staysInBounds || glm::distance(position, closest) < lamp.range);
    };

    std::vector<Tile> tiles;
    for (int face = 0; face < (cube ? 6 : 1); ++face) {
        const glm::mat4 viewFromWorld = rigidInverse(cube ? cubeFace(face, position) : lamp.worldFromLight);
        Tile& tile =
            tiles.emplace_back(perspectiveTile(viewFromWorld, halfTangent, near, lamp.range, lamp.shadowResolution));
        // The penumbra's angle is radius x (1 / caster's distance - 1 / receiver's), and depth is near / distance.
        tile.block.texelsWide = lamp.size / 2 / (near * tile.block.texelSize);
        gatherBatches(tile, draws, castsInRange);
    }
    return tiles;
}

}  // namespace

LightMaps addLightMaps(std::vector<Tile>& tiles, const SceneState& state, int index, const ViewCamera& camera,
                       const DrawList& draws, const std::vector<uint32_t>& visible, bool whole) {
    const LightState& light = state.lights[index];
    const bool isSun = light.type == LightType::Directional;
    std::vector<Tile> own =
        isSun ? sunTiles(index, state, camera, draws, visible, whole) : lampTiles(index, state, draws);
    const bool fades = light.shadowDistance && own[0].block.lastDepth == *light.shadowDistance;
    const uint32_t sunLayout = own.size() == 1 && !fades ? LAYOUT_PARALLEL : LAYOUT_CASCADES;
    const uint32_t lampLayout = needsCube(light) ? LAYOUT_CUBE : LAYOUT_CONE;
    const LightMaps maps{.firstTile = static_cast<int>(tiles.size()),
                         .tileCount = static_cast<int>(own.size()),
                         .kind = filterOf(light) | (isSun ? sunLayout : lampLayout)};
    for (Tile& tile : own) {
        tile.owner = index;
        tiles.push_back(std::move(tile));
    }
    return maps;
}

}  // namespace wavereel
