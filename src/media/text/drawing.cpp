#include "media/text/drawing.hpp"

#include <iterator>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "core/bounds.hpp"

namespace wavereel {
namespace {

/// An ASS event that draws the outline, with `corner` at the image's top left.
std::string drawingEventOf(const Outline& outline, glm::vec2 corner, float spread) {
    std::string event = fmt::format(R"({{\an7\pos(0,0)\1c&HFFFFFF&\3c&HFFFFFF&\bord{:.3f}\p1}})", spread);
    auto point = outline.points.begin();
    for (const Outline::Verb verb : outline.verbs) {
        event += verb == Outline::Verb::Move ? "m " : verb == Outline::Verb::Line ? "l " : "b ";
        for (int left = verb == Outline::Verb::Cubic ? 3 : 1; left > 0; --left, ++point) {
            fmt::format_to(std::back_inserter(event), "{:.2f} {:.2f} ", point->x - corner.x, point->y - corner.y);
        }
    }
    return event;
}

}  // namespace

Drawing layOutDrawing(std::span<const Outline> outlines, float spread, const Font& anyFont) {
    FlatBounds bounds;
    for (const Outline& outline : outlines) bounds.add(outline.points);
    if (bounds.empty()) return {};

    Drawing drawing{.origin = glm::floor(bounds.low - spread)};
    TextLayout& layout = drawing.layout;
    layout.size = glm::ceil(bounds.high + spread) - drawing.origin;
    layout.margin = 1;
    layout.fonts = {&anyFont};
    layout.hash = hashOf(bytesOf(&layout.size, 1));
    for (const Outline& outline : outlines) {
        if (outline.points.empty()) continue;
        layout.events.push_back(drawingEventOf(outline, drawing.origin - static_cast<float>(layout.margin), spread));
        layout.hash = layout.hash.then(layout.events.back());
    }
    return drawing;
}

}  // namespace wavereel
