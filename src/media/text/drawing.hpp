#pragma once

#include <span>

#include "media/text/layout.hpp"
#include "media/text/outline.hpp"

namespace wavereel {

/// White shapes, ready for a `Typesetter`.
struct Drawing {
    glm::vec2 origin{0};  ///< Of the layout's box, on a whole pixel.
    TextLayout layout;
};

/// The outlines are in pixels, with y down, and grow by `spread` on every side. libass draws nothing without a font,
/// though it takes nothing from `anyFont`.
Drawing layOutDrawing(std::span<const Outline> outlines, float spread, const Font& anyFont);

}  // namespace wavereel
