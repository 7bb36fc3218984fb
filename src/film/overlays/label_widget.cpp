#include <algorithm>
#include <cmath>
#include <optional>

#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "core/once_map.hpp"
#include "film/loading/loaded_scene.hpp"
#include "film/overlays/widget.hpp"
#include "scene/evaluation/materials.hpp"
#include "scene/evaluation/moving_surface.hpp"
#include "scene/evaluation/placer.hpp"
#include "scene/evaluation/visibility.hpp"
#include "scene/state/waves.hpp"

namespace wavereel {
namespace {

using TriangleTrees = OnceMap<const Object*, TriangleTree>;

/// The label's point in the world; nothing if this view's scene has no such object or copy, or hides it.
std::optional<glm::vec3> pointOfLabel(const LabelOverlay& label, const ShownView& view, double frameTime,
                                      TriangleTrees& trees) {
    const Instant instant{view.state->time, label.copy, frameTime};
    const Scene& scene = view.loaded->scene();
    Placer placer(scene, instant.time, view.loaded->tracks(), frameTime);
    if (label.object.empty()) return placer.measured(label.point->exact(instant));

    const auto object = std::ranges::find(scene.objects, label.object, &Object::name);
    if (object == scene.objects.end() || label.copy >= object->count) return std::nullopt;

    Bounds bounds;
    for (const auto& part : object->geometry.parts) bounds.add(part->bounds);
    const glm::dvec3 origin(object->geometry.origin());
    glm::vec3 point = bounds.empty() ? glm::vec3(0) : bounds.center();
    if (label.point) point = label.point->exact(instant) - origin;
    const auto index = static_cast<int>(object - scene.objects.begin());
    if (!isVisible(scene, index, instant)) return std::nullopt;
    if (hasShader(scene, *object)) {
        const TriangleTree& triangles = trees.get(&*object, [&] { return TriangleTree(object->geometry.parts); });
        MovingSurface surface(scene, *object, triangles, placer.worldFromObject(index), instant,
                              {.find = [&] { return view.state->camera; }, .isForScreen = true});
        return label.point ? surface.carried(label.copy, point) : surface.carriedMiddle(label.copy, point);
    }
    if (!object->materials.empty())
        point = displace(point, evaluateWaves(scene.materials[object->materials.front()], instant, origin));
    return glm::vec3(placer.worldFromObject(index)[label.copy] * glm::vec4(point, 1));
}

class LabelWidget final : public Widget {
public:
    LabelWidget(const LabelOverlay& label, const WidgetSetting& setting)
        : label_(label),
          unit_(setting.unit),
          chip_({.spans = {{label.text, label.color}}, .size = 24 * unit_}, look::plate,
                setting.room.size * glm::vec2(0.45f, 1), setting.typesetter) {}

    glm::vec2 size() const override { return label_.follows() ? glm::vec2(0) : chip_.size(); }
    Hash hash() const override { return chip_.hash(); }
    bool changesWithTime() const override { return label_.follows(); }

    void draw(const Canvas& canvas, glm::vec2 origin, const Moment& moment) const override {
        if (!label_.follows()) return chip_.draw(canvas, origin);
        const auto view =
            label_.view ? std::ranges::find(moment.views, *label_.view, &ShownView::index) : moment.views.begin();
        if (view == moment.views.end()) return;
        const std::optional<glm::vec3> point = pointOfLabel(label_, *view, moment.time, trees_);
        const std::optional<glm::vec2> pixel =
            point ? pixelOfPoint(*point, view->state->camera, view->box) : std::nullopt;
        if (!pixel) return;

        // It fades as its point leaves the picture.
        const glm::vec2 inside = glm::min(*pixel - view->box.origin, view->box.end() - *pixel);
        const float shown = view->opacity * eased(std::min(inside.x, inside.y) / (16 * unit_));
        if (shown > 0) drawPointer(canvas.faded(shown), *pixel, view->box, moment);
    }

private:
    void drawPointer(const Canvas& canvas, glm::vec2 target, const Box& view, const Moment& moment) const {
        const glm::vec2 half = 0.5f * chip_.size();
        const glm::vec2 offset =
            moment.offset != glm::vec2(0) ? moment.offset : glm::vec2(60 * unit_, -70 * unit_ - half.y);
        const Box room = view.grown(-look::gap * unit_);
        const glm::vec2 center = glm::max(glm::min(target + offset, room.end() - half), room.origin + half);
        const Box box = moment.keepClear({center - half, chip_.size()}, target, view);
        const glm::vec2 tip = glm::mix(target, box.center(), box.crossing(target, box.center()).x * moment.presence);

        constexpr Color rim(0.055f, 0.067f, 0.094f, 0.7f);  // Sets the line and dot off from a bright picture.
        canvas.line(target, tip, 5 * unit_, rim);
        canvas.dot(target, 16 * unit_, rim);
        canvas.line(target, tip, 2.5f * unit_, label_.accent);
        canvas.dot(target, 12 * unit_, label_.accent);
        chip_.draw(canvas, box.origin);
    }

    LabelOverlay label_;
    float unit_;
    Chip chip_;
    mutable TriangleTrees trees_;
};

}  // namespace

std::unique_ptr<Widget> makeWidget(const LabelOverlay& label, const WidgetSetting& setting) {
    return std::make_unique<LabelWidget>(label, setting);
}

}  // namespace wavereel
