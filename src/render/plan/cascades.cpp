#include "render/plan/cascades.hpp"

#include <algorithm>
#include <cmath>

#include "shaders/interface.h"

namespace wavereel {
namespace {

constexpr size_t mostFollowing = MAX_CASCADES - 2;  // One more covers the scene at rest, and one what has left it.
constexpr float longLens = 0.25f;  // The view's half diagonal at depth 1; at 16:9, a `fov` of 14 degrees.

glm::vec2 alongViewAxis(const ViewCamera& camera, const glm::mat4& lightFromWorld, float depth) {
    return lightFromWorld * glm::vec4(camera.position() + depth * camera.forward(), 1);
}

bool anyBetween(std::span<const Receiver> receivers, float nearest, float farthest) {
    return std::ranges::any_of(
        receivers, [&](const Receiver& each) { return each.nearest <= farthest && each.farthest >= nearest; });
}

/// Cascades that follow the camera, and the depth up to which they serve everything.
struct Following {
    std::vector<Cascade> cascades;
    float servedDepth = 0;
};

/// No cascade ends nearer than this. Right in front of the lens there is seldom anything but the inside of a large
/// object's box, and the near plane says what "right in front" is, unless it is set very far out or very close.
float shallowestEnd(const ViewCamera& camera, float sceneSide, std::span<const Receiver> receivers) {
    const LensState& lens = camera.lens;
    float depth = 20 * lens.near;
    for (const Receiver& receiver : receivers) {
        if (receiver.nearest > 1.01f * lens.near) depth = std::min(depth, std::max(receiver.nearest, lens.far / 500));
    }
    return std::max(depth, 1e-4f * std::min(lens.far, sceneSide));
}

/// Each covers the sphere around the view up to some depth, so that turning the camera does not resize it.
Following perspectiveCascades(const ViewCamera& camera, const glm::mat4& lightFromWorld, float sceneSide,
                              std::span<const Receiver> receivers) {
    const float spread = glm::length(camera.halfExtent);
    const float centerPerDepth = std::min((1 + spread * spread) / 2, 1.0f);
    const float sidePerDepth = 2 * std::max(centerPerDepth, spread);

    // A second map costs a second pass, so the first must be four times as fine; later ones follow more closely.
    const float shallowest = shallowestEnd(camera, sceneSide, receivers);
    std::vector<float> sides;
    for (float side = sceneSide / 4; side / sidePerDepth >= shallowest; side /= 3) sides.push_back(side);
    std::ranges::reverse(sides);

    Following following;
    for (const float side : sides) {
        if (following.cascades.size() == mostFollowing) break;
        const float depth = side / sidePerDepth;
        const Cascade cascade{alongViewAxis(camera, lightFromWorld, depth * centerPerDepth), side, depth,
                              0.15f * depth};
        if (anyBetween(receivers, following.servedDepth, depth)) following.cascades.push_back(cascade);
        following.servedDepth = depth - cascade.fadeLength;
    }
    return following;
}

/// Without perspective all depths want the same texels, so the view is cut into equal slabs that share one grid.
Following parallelSlabs(const ViewCamera& camera, const glm::mat4& lightFromWorld, float sceneSide,
                        std::span<const Receiver> receivers) {
    const float diagonal = 2 * glm::length(camera.halfExtent);
    const float halvings = std::floor(std::log2(sceneSide / (1.25f * diagonal)));
    if (halvings < 1 || receivers.empty()) return {};
    const float side = sceneSide / std::exp2(halvings);
    const float overlap = 0.02f * side;
    const float thickness = std::sqrt(side * side - diagonal * diagonal) - 4 * overlap;

    Following following{.servedDepth = std::ranges::min(receivers, {}, &Receiver::nearest).nearest - overlap};
    while (following.cascades.size() < mostFollowing) {
        float start = std::numeric_limits<float>::max();
        for (const Receiver& receiver : receivers) {
            if (receiver.farthest <= following.servedDepth) continue;
            start = std::min(start, std::max(receiver.nearest, following.servedDepth));
        }
        if (start == std::numeric_limits<float>::max()) break;
        following.servedDepth = start + thickness;
        following.cascades.push_back({alongViewAxis(camera, lightFromWorld, start + thickness / 2), side,
                                      following.servedDepth + 2 * overlap, overlap});
    }
    return following;
}

/// A long lens sees a sliver of the sphere around its view. This halves a cascade for as long as it holds that part.
void tighten(Cascade& cascade, const ViewCamera& camera, std::span<const Receiver> receivers) {
    Bounds seen;
    float farthest = 0;
    for (const Receiver& receiver : receivers) {
        if (receiver.nearest > cascade.lastDepth) continue;
        seen.add(receiver.inLight);
        farthest = std::max(farthest, receiver.farthest);
    }
    if (seen.empty()) return;
    const float needed = std::max({seen.size().x, seen.size().y, 2 * glm::length(camera.halfExtent) * farthest});
    const float halvings = std::floor(std::log2(cascade.side / needed));
    if (halvings < 1) return;
    cascade.center = seen.center();
    cascade.side /= std::exp2(halvings);
}

bool covers(const Cascade& cascade, const Bounds& inLight) {
    const glm::vec2 reach = glm::max(glm::vec2(inLight.high) - cascade.center, cascade.center - glm::vec2(inLight.low));
    return std::max(reach.x, reach.y) <= cascade.side / 2;
}

}  // namespace

std::vector<Cascade> chooseCascades(const ViewCamera& camera, const glm::mat4& lightFromWorld, const Bounds& restBounds,
                                    std::span<const Receiver> receivers) {
    // The diagonal fits from any direction, so the sun may turn; the tenth more lets things hop and sway.
    const float diagonal = restBounds.empty() ? 0 : glm::length(restBounds.size());
    const Cascade scene{.center = lightFromWorld * glm::vec4(restBounds.center(), 1),
                        .side = diagonal > 0 ? 1.1f * diagonal : 1};
    auto [cascades, servedDepth] =
        (camera.parallel() ? parallelSlabs : perspectiveCascades)(camera, lightFromWorld, scene.side, receivers);

    Bounds unserved;
    for (const Receiver& receiver : receivers) {
        if (receiver.farthest > servedDepth) unserved.add(receiver.inLight);
    }
    if (cascades.empty() || !unserved.empty()) cascades.push_back(scene);
    if (!unserved.empty() && !covers(scene, unserved)) {
        const float needed = std::max(unserved.size().x, unserved.size().y) / scene.side;
        cascades.push_back({unserved.center(), scene.side * std::exp2(std::ceil(std::log2(std::max(needed, 1.0f))))});
    }
    if (!camera.parallel() && glm::length(camera.halfExtent) < longLens) {
        for (Cascade& cascade : cascades) tighten(cascade, camera, receivers);
    }
    return cascades;
}

void fadeOut(std::vector<Cascade>& cascades, float distance, std::span<const Receiver> receivers) {
    const float fadeLength = 0.2f * distance;
    if (!anyBetween(receivers, distance - fadeLength, std::numeric_limits<float>::max())) return;
    const auto first = std::ranges::find_if(cascades, [&](const Cascade& each) { return each.lastDepth >= distance; });
    // One that follows the camera holds all that is in view up to its end, and the scene's need not.
    if (first != cascades.end() && first->lastDepth < Cascade().lastDepth) cascades.erase(first + 1, cascades.end());
    for (Cascade& cascade : cascades) {
        if (cascade.lastDepth < distance) continue;
        cascade.lastDepth = distance;
        cascade.fadeLength = fadeLength;
    }
}

}  // namespace wavereel
