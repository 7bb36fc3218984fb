#pragma once

#include <optional>
#include <span>

#include "film/drawing/widget.hpp"

// Lines from an overlay to a place in the scene.

namespace wavereel {

/// Where a place in the scene shows in a frame.
struct Sighting {
    glm::vec2 pixel{0};
    Box view;
    float opacity = 1;  ///< It fades as the place leaves the picture.
};

/// Nothing for a place that is out of sight, or that its view's scene lacks or hides.
std::optional<Sighting> sightingOf(const Pointee& target, const Moment& moment, float unit);

/// A dot at the first point, and a line through the others, of which `share` is drawn.
void drawLeader(const Canvas& canvas, std::span<const glm::vec2> path, float share, const Color& color, float unit);

}  // namespace wavereel
