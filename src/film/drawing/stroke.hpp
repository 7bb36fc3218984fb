#pragma once

#include <memory>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

#include "core/image.hpp"

namespace wavereel {

/// Points in pixels, joined by straight lines.
using Polyline = std::vector<glm::vec2>;

/// Lines as one white picture, so that they stay even when they fade, wherever they join or cross.
struct Stroke {
    glm::vec2 origin{0};                 ///< On a whole pixel.
    std::shared_ptr<const Image> image;  ///< Null if there are no lines.
};

/// With round ends and joins. The picture is as large as the box around the lines, so clip them first.
Stroke strokeOf(std::span<const Polyline> lines, float width);

/// Dashes of length `dash`, with as much between them, measured along each line.
std::vector<Polyline> dashesOf(std::span<const Polyline> lines, float dash);

}  // namespace wavereel
