#include "film/layout/clearance.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/common.hpp>

namespace wavereel {
namespace {

/// To change sides a label must cross what it passes. It does so while its point moves this far.
constexpr float crossingUnits = 10;

/// How far a label must move down, or with `sign` -1 up, to pass an obstacle. Beside the obstacle that falls off as a
/// ramp, which it climbs before it gets there.
float moveToPass(const Box& label, const Box& obstacle, float sign) {
    constexpr float slope = 2.5f;
    const glm::vec2 reach = 0.5f * (label.size + obstacle.size);
    const glm::vec2 apart = label.center() - obstacle.center();
    const float beside = std::max(0.0f, std::abs(apart.x) - reach.x);
    return sign * std::max(0.0f, reach.y - sign * apart.y - slope * beside);
}

/// Moves a point out of a block that hangs from the top of a frame, along a ray from above that frame. So it has no
/// side to choose, and a point outside stays. The block lies between `sides`, either of which may be infinite.
glm::vec2 outOfBlock(glm::vec2 point, glm::vec2 sides, float bottom, float frameWidth) {
    if (point.y >= bottom || point.x <= sides.x || point.x >= sides.y) return point;
    const bool opensLeft = std::isfinite(sides.x);
    const bool opensRight = std::isfinite(sides.y);
    if (!opensLeft && !opensRight) return {point.x, bottom};

    const float middle = !opensLeft ? 0 : !opensRight ? frameWidth : (sides.x + sides.y) / 2;
    const glm::vec2 source(middle, -1.5f * std::abs((opensLeft ? sides.x : sides.y) - middle) - 1);
    const glm::vec2 ray(point.x - source.x, std::max(point.y, 0.0f) - source.y);
    const float toSide = std::abs(((ray.x < 0 ? sides.x : sides.y) - point.x) / ray.x);
    return point + ray * std::min((bottom - point.y) / ray.y, toSide);
}

}  // namespace

Clearance::Clearance(const Box& frame, double time)
    : frame_(frame),
      unit_(look::unitOf({static_cast<int>(frame.size.x), static_cast<int>(frame.size.y)})),
      time_(time) {}

Box Clearance::cleared(Box label, glm::vec2 target, const Box& view, std::span<const Claim> claims) const {
    const auto settled = [&](const Box& box) { return pastClaims(box, view, claims); };
    label = settled(label);
    for (const Label& other : labels_) {
        const float down = moveToPass(label, other.box, 1);
        if (down <= 0) continue;
        const Box below{label.origin + glm::vec2(0, down), label.size};
        const float refused = std::min(down, below.origin.y - settled(below).origin.y);
        label = pastIsland(label, other.box, other.weight, eased(refused / (crossingUnits * unit_)));
    }
    // One that was pushed down on to its own point steps aside.
    const Box dot = Box{target}.grown(look::gap * unit_);
    const float apart = std::max(label.origin.y - dot.end().y, dot.origin.y - label.end().y);
    label.origin.x += std::max(0.0f, dot.end().x - label.origin.x) * eased(1 - apart / (48 * unit_)) *
                      eased((label.end().x - dot.origin.x) / (48 * unit_));
    return settled(label);
}

void Clearance::add(const Box& label, glm::vec2 target, const Box& view, const Period& period) {
    const glm::vec2 inside = glm::min(target - view.origin, view.end() - target);
    labels_.push_back(
        {label.grown(look::gap * unit_ / 2), eased(std::min(time_ - period.from, period.to - time_) / seconds) *
                                                 eased(std::min(inside.x, inside.y) / (look::gap * unit_))});
}

Box Clearance::pastClaims(Box label, const Box& view, std::span<const Claim> claims) const {
    const Box room = view.grown(-look::gap * unit_);
    // Between neighbours it is handed to and fro, and gets further out each time.
    constexpr int mostRounds = 16;
    for (int round = 0; round < mostRounds; ++round) {
        const glm::vec2 before = label.origin;
        for (const Claim& claim : claims) {
            if (claim.box.sharedArea(view) > 0) label = pastClaim(label, claim, round == 0);
        }
        label.origin = glm::max(glm::min(label.origin, room.end() - label.size), room.origin);
        if (label.origin == before) break;
    }
    return label;
}

/// A claim counts as a block that reaches to the nearest side of the frame, and slides in from there before it shows.
Box Clearance::pastClaim(Box label, const Claim& claim, bool withIslands) const {
    const float weight = eased(1 + std::min(time_ - claim.period.from, claim.period.to - time_) / seconds);
    if (weight <= 0) return label;
    const Box obstacle = claim.box.grown(look::gap * unit_);
    const glm::vec2 fromStart = obstacle.end();
    const glm::vec2 fromEnd = frame_.size - obstacle.origin;
    const glm::vec2 depth = glm::min(fromStart, fromEnd);
    const int axis = depth.x / frame_.size.x < depth.y / frame_.size.y ? 0 : 1;
    const glm::vec2 passage = label.size + look::margin * unit_;
    if (depth[axis] > frame_.size[axis] / 2 && depth[axis] - obstacle.size[axis] > passage[axis])
        return withIslands ? pastIsland(label, obstacle, weight, 0) : label;

    // Seen with that side at the top, and with the label as a point.
    const int across = 1 - axis;
    const float sign = fromStart[axis] < fromEnd[axis] ? 1 : -1;
    const glm::vec2 half = label.size / 2.0f;
    const glm::vec2 point(label.center()[across], sign * label.center()[axis] + (sign < 0 ? frame_.size[axis] : 0));
    constexpr float closed = std::numeric_limits<float>::infinity();
    const float low = obstacle.origin[across];
    const float high = obstacle.end()[across];
    const glm::vec2 sides(low < passage[across] ? -closed : low - half[across],
                          frame_.size[across] - high < passage[across] ? closed : high + half[across]);
    const glm::vec2 move = outOfBlock(point, sides, weight * (depth[axis] + half[axis]), frame_.size[across]) - point;
    label.origin[across] += move.x;
    label.origin[axis] += sign * move.y;
    return label;
}

/// A label goes below, where it lies over the other's line, unless it is well above or the way there is `blocked`.
Box Clearance::pastIsland(Box label, const Box& island, float weight, float blocked) const {
    const float watershed = island.center().y - 0.3f * (label.size.y + island.size.y);
    const float above = std::max(blocked, eased(0.5f + (watershed - label.center().y) / (crossingUnits * unit_)));
    label.origin.y += weight * glm::mix(moveToPass(label, island, 1), moveToPass(label, island, -1), above);
    return label;
}

}  // namespace wavereel
