#include "render/plan/outlines.hpp"

#include <algorithm>
#include <numbers>

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace wavereel {
namespace {

class Pen {
public:
    Pen(const ViewPlan& plan, const Panel& panel) : plan_(plan), panel_(panel), frustum_(plan.camera.clipFromWorld) {}

    void line(glm::dvec3 from, glm::dvec3 to, const Color& color) {
        if (!frustum_.clip(from, to)) return;
        glm::vec2 start = pixelOf(from);
        glm::vec2 end = pixelOf(to);
        const float atStart = glm::dot(panel_.edge, glm::vec3(start, 1));
        const float atEnd = glm::dot(panel_.edge, glm::vec3(end, 1));
        if (atStart < 0 && atEnd < 0) return;
        if (atStart < 0 || atEnd < 0) (atStart < 0 ? start : end) = glm::mix(start, end, atStart / (atStart - atEnd));

        const glm::vec2 size(glm::distance(start, end), std::max(1.0f, static_cast<float>(panel_.size.height) / 480));
        sprites.push_back({.origin = (start + end - size) / 2.0f,
                           .size = size,
                           .tint = color * Color(1, 1, 1, panel_.opacity),
                           .rotation = std::atan2(end.y - start.y, end.x - start.x)});
    }

    template <typename Corner>
    void box(const Corner& corner, const Color& color) {
        for (const auto [first, second] : boxEdges) line(corner(first), corner(second), color);
    }

    void circle(const glm::vec3& center, const glm::vec3& across, const glm::vec3& up, const Color& color) {
        constexpr int steps = 64;
        const auto at = [&](int step) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / steps;
            return center + across * std::cos(angle) + up * std::sin(angle);
        };
        for (int step = 0; step < steps; ++step) line(at(step), at(step + 1), color);
    }

    std::vector<Sprite> sprites;

private:
    glm::vec2 pixelOf(const glm::vec3& point) const {
        const glm::vec4 clip = plan_.camera.clipFromWorld * glm::vec4(point, 1);
        const glm::vec2 unit = 0.5f + glm::vec2(0.5f, -0.5f) * glm::vec2(clip) / clip.w;
        return glm::vec2(panel_.origin) + unit * glm::vec2(panel_.size.width, panel_.size.height);
    }

    const ViewPlan& plan_;
    const Panel& panel_;
    Frustum frustum_;
};

constexpr Color lightOutline{1, 0.82f, 0.25f, 1};
constexpr Color projectorOutline{0.25f, 0.85f, 1, 1};

void outlineLamp(Pen& pen, const LightState& lamp) {
    const glm::vec3 position(lamp.worldFromLight[3]);
    const glm::mat3 axes = glm::mat3(lamp.worldFromLight) * lamp.range;
    if (lamp.type == LightType::Point) {
        for (int axis = 0; axis < 3; ++axis) pen.circle(position, axes[axis], axes[(axis + 1) % 3], lightOutline);
        return;
    }
    const float half = glm::radians(lamp.angleDegrees) / 2;
    const glm::vec3 center = position + axes[2] * std::cos(half);
    const glm::vec3 across = axes[0] * std::sin(half);
    const glm::vec3 up = axes[1] * std::sin(half);
    pen.circle(center, across, up, lightOutline);
    for (const glm::vec3& spoke : {across, -across, up, -up}) pen.line(position, center + spoke, lightOutline);
}

}  // namespace

std::vector<Sprite> frustumOutlines(const ViewPlan& plan, const Panel& panel) {
    Pen pen(plan, panel);
    const std::vector<LightState>& lights = plan.state->lights;
    for (const LightState& light : lights) {
        if (light.type != LightType::Directional) outlineLamp(pen, light);
    }
    for (const Tile& tile : plan.maps.tiles) {
        if (tile.kind != TileKind::Shadow || lights[tile.owner].type != LightType::Directional) continue;
        const glm::mat4 worldFromClip = glm::inverse(tile.clipFromWorld);
        const Bounds clipVolume{{-1, -1, 0}, {1, 1, 1}};
        pen.box([&](int index) { return glm::vec3(worldFromClip * glm::vec4(clipVolume.corner(index), 1)); },
                lightOutline);
    }
    for (const ProjectorState& projector : plan.state->projectors) {
        const ViewCamera lens(projector.lens, 1);
        pen.box([&](int index) { return lens.corner(index); }, projectorOutline);
    }
    return std::move(pen.sprites);
}

}  // namespace wavereel
