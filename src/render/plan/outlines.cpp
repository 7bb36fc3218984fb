#include "render/plan/outlines.hpp"

#include <algorithm>

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace wavereel {
namespace {

class Pen {
public:
    Pen(Size picture, std::vector<MarkLine>& lines)
        : width_(std::max(1.0f, static_cast<float>(picture.height) / 480)), lines_(lines) {}

    void line(std::vector<glm::vec3> points, const Color& color) {
        lines_.push_back({std::move(points), {.color = color, .through = 1}, width_});
    }

    template <typename Corner>
    void box(const Corner& corner, const Color& color) {
        for (const auto [first, second] : boxEdges) line({corner(first), corner(second)}, color);
    }

private:
    float width_;
    std::vector<MarkLine>& lines_;
};

constexpr Color lightOutline{1, 0.82f, 0.25f, 1};
constexpr Color projectorOutline{0.25f, 0.85f, 1, 1};

void outlineLamp(Pen& pen, const LightState& lamp) {
    const glm::vec3 position(lamp.worldFromLight[3]);
    const glm::mat3 axes = glm::mat3(lamp.worldFromLight) * lamp.range;
    if (lamp.type == LightType::Point) {
        for (int axis = 0; axis < 3; ++axis)
            pen.line(circlePoints(position, axes[axis], axes[(axis + 1) % 3]), lightOutline);
        return;
    }
    const float half = glm::radians(lamp.angleDegrees) / 2;
    const glm::vec3 center = position + axes[2] * std::cos(half);
    const glm::vec3 across = axes[0] * std::sin(half);
    const glm::vec3 up = axes[1] * std::sin(half);
    pen.line(circlePoints(center, across, up), lightOutline);
    for (const glm::vec3& spoke : {across, -across, up, -up}) pen.line({position, center + spoke}, lightOutline);
}

}  // namespace

void outlineFrusta(const ViewPlan& plan, std::vector<MarkLine>& lines) {
    Pen pen(plan.size, lines);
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
}

}  // namespace wavereel
