#include "film/marks/pointing.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "film/marks/mark_spot.hpp"

namespace wavereel {
namespace {

/// The first `length` of a path.
void strokeLeader(const Canvas& canvas, std::span<const glm::vec2> path, float length, float width,
                  const Color& color) {
    for (size_t index = 1; index < path.size() && length > 0; ++index) {
        const glm::vec2 from = path[index - 1];
        const float step = glm::distance(from, path[index]);
        if (index > 1) canvas.dot(from, width, color);
        canvas.line(from, length < step ? glm::mix(from, path[index], length / step) : path[index], width, color);
        length -= step;
    }
}

}  // namespace

std::optional<Sighting> sightingOf(const Pointee& target, const Moment& moment, float unit) {
    const auto view =
        target.view ? std::ranges::find(moment.views, *target.view, &ShownView::index) : moment.views.begin();
    if (view == moment.views.end()) return std::nullopt;
    MarkSpot spot(target, *view, moment.time);
    const auto pixel = spot.exists() ? pixelOfPoint(spot.position(), view->state->camera, view->box) : std::nullopt;
    if (!pixel) return std::nullopt;
    const glm::vec2 inside = glm::min(*pixel - view->box.origin, view->box.end() - *pixel);
    const float opacity = view->opacity * eased(std::min(inside.x, inside.y) / (16 * unit));
    return opacity > 0 ? std::optional(Sighting{*pixel, view->box, opacity}) : std::nullopt;
}

void drawLeader(const Canvas& canvas, std::span<const glm::vec2> path, float share, const Color& color, float unit) {
    constexpr Color rim(0.055f, 0.067f, 0.094f, 0.7f);  // Sets the line and dot off from a bright picture.
    float length = 0;
    for (size_t index = 1; index < path.size(); ++index) length += glm::distance(path[index - 1], path[index]);
    strokeLeader(canvas, path, share * length, 5 * unit, rim);
    canvas.dot(path.front(), 16 * unit, rim);
    strokeLeader(canvas, path, share * length, 2.5f * unit, color);
    canvas.dot(path.front(), 12 * unit, color);
}

}  // namespace wavereel
