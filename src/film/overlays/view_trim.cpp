#include "film/overlays/view_trim.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace wavereel {
namespace {

/// Draws the trim of one frame.
class ViewTrim {
public:
    ViewTrim(const Canvas& canvas, std::span<const SceneView> views, std::span<const ViewPlace> places)
        : canvas_(canvas),
          views_(views),
          places_(places),
          frame_{static_cast<int>(canvas.frame().size.x), static_cast<int>(canvas.frame().size.y)},
          unit_(look::unitOf(frame_)) {}

    void draw(const ViewPlace& place, const ViewLabel& label) const {
        const SceneView& view = views_[place.index];
        const Canvas canvas = canvas_.faded(place.opacity);
        if (view.isSplit()) {
            const Box& box = place.box;
            if (box.origin.x > 0) drawDivider(canvas, box.origin, {box.origin.x, box.end().y});
            if (box.origin.y > 0) drawDivider(canvas, box.origin, {box.end().x, box.origin.y});
        } else if (view.wipe) {
            drawWipe(canvas, place.edge);
        } else {
            drawBorder(canvas, place.box);
        }
        drawLabel(canvas, place, label);
    }

private:
    static constexpr Color lineColor{1, 1, 1, 1};

    float lineWidth() const { return 2 * std::max(1.0f, std::round(1.4f * unit_)); }  // Even, to straddle an edge.

    bool isWipe(const ViewPlace& place) const { return place.index >= 0 && views_[place.index].wipe; }
    bool isWindow(const ViewPlace& place) const {
        return place.index >= 0 && !isWipe(place) && !views_[place.index].isSplit();
    }

    /// Sprites lie over every panel, so the line leaves out what an inset covers.
    void drawDivider(const Canvas& canvas, glm::vec2 from, glm::vec2 to) const {
        std::vector<glm::vec2> covered{{1, 1}};
        for (const ViewPlace& place : places_) {
            const glm::vec2 part = place.box.crossing(from, to);
            if (isWindow(place) && part.x < part.y) covered.push_back(part);
        }
        std::ranges::sort(covered, {}, [](glm::vec2 part) { return part.x; });
        float start = 0;
        for (const glm::vec2 part : covered) {
            if (part.x > start)
                canvas.line(glm::mix(from, to, start), glm::mix(from, to, part.x), lineWidth(), lineColor);
            start = std::max(start, part.y);
        }
    }

    void drawWipe(const Canvas& canvas, const glm::vec3& edge) const {
        const Box frame = canvas.frame().grown(lineWidth());
        const glm::vec2 middle = frame.center() - glm::vec2(edge) * glm::dot(edge, glm::vec3(frame.center(), 1));
        const glm::vec2 along = glm::vec2(-edge.y, edge.x) * glm::length(frame.size);
        const glm::vec2 inside = frame.crossing(middle - along, middle + along);
        // The line fades as it reaches the frame's side, so that a finished wipe leaves nothing behind.
        const float reach = glm::dot(glm::abs(glm::vec2(edge)), canvas.frame().size) / 2;
        const float left = reach - glm::distance(middle, frame.center());
        if (inside.x >= inside.y) return;
        drawDivider(canvas.faded(eased(left / (12 * unit_))), middle + (2 * inside.x - 1) * along,
                    middle + (2 * inside.y - 1) * along);
    }

    void drawBorder(const Canvas& canvas, const Box& box) const {
        const float width = std::ceil(2 * unit_);
        const Box outer = box.grown(width);
        canvas.fill({outer.origin, {outer.size.x, width}}, lineColor);
        canvas.fill({{outer.origin.x, box.end().y}, {outer.size.x, width}}, lineColor);
        canvas.fill({{outer.origin.x, box.origin.y}, {width, box.size.y}}, lineColor);
        canvas.fill({{box.end().x, box.origin.y}, {width, box.size.y}}, lineColor);
    }

    /// A label fades before a wipe's edge reaches it: it never names the wrong picture.
    void drawLabel(const Canvas& canvas, const ViewPlace& place, const ViewLabel& label) const {
        const SceneView& view = views_[place.index];
        Box box = roomOfLabel(view, place.box, frame_).place(label.chip.size(), anchorOfLabel(view, views_));
        box.origin.y += label.shift;
        float shown = 1;
        for (const ViewPlace& wipe : places_.subspan(&place - places_.data())) {
            if (!isWipe(wipe)) continue;
            const float distance = glm::dot(wipe.edge, glm::vec3(box.center(), 1)) * (&wipe == &place ? 1.0f : -1.0f);
            const float clearance = distance - glm::dot(glm::abs(glm::vec2(wipe.edge)), box.size) / 2;
            shown *= glm::mix(1.0f, eased(clearance / (30 * unit_)), wipe.opacity);
        }
        label.chip.draw(canvas.faded(shown), box.origin);
    }

    const Canvas& canvas_;
    std::span<const SceneView> views_;
    std::span<const ViewPlace> places_;
    Size frame_;
    float unit_;
};

}  // namespace

Chip labelOfView(const SceneView& view, Size frame, const Typesetter& typesetter) {
    const float size = (view.inset || view.rect ? 18 : 26) * look::unitOf(frame);
    const float share = view.inset ? 0.55f * view.size : 0.3f;
    return {{.spans = {{view.label}}, .size = size}, look::plate, boxOf(frame).size * share, typesetter};
}

Anchor anchorOfLabel(const SceneView& view, std::span<const SceneView> views) {
    if (view.inset || view.rect) return Anchor::BottomLeft;
    const auto wipe = std::ranges::find_if(views, [](const SceneView& each) { return each.wipe.has_value(); });
    if (wipe == views.end()) return Anchor::Top;
    const float angle = glm::radians(view.wipe ? view.angle : wipe->angle + 180);
    if (std::sin(angle) > 0.6f) return std::cos(angle) > 0.6f ? Anchor::BottomRight : Anchor::BottomLeft;
    return std::cos(angle) > 0.6f ? Anchor::TopRight : Anchor::TopLeft;
}

Box roomOfLabel(const SceneView& view, const Box& box, Size frame) {
    return box.grown(-(view.inset || view.rect ? 8 : look::margin) * look::unitOf(frame));
}

void drawViewTrim(const Canvas& canvas, std::span<const SceneView> views, std::span<const ViewLabel> labels,
                  std::span<const ViewPlace> places) {
    const ViewTrim trim(canvas, views, places);
    for (const ViewPlace& place : places) {
        if (place.index >= 0) trim.draw(place, labels[place.index]);
    }
}

}  // namespace wavereel
