#pragma once

#include <span>

#include "film/code/listing.hpp"

namespace wavereel {

/// The size of a panel's code, which is the same in all of its steps. Lengths are in pixels.
struct CodeMetrics {
    float size = 0;     ///< Of an em.
    float advance = 0;  ///< Of a column.
    float pitch = 0;    ///< From row to row; a whole number.
    int gutter = 0;     ///< The columns for lines' numbers, with the gap after them.
    int columns = 0;    ///< The most that a row may have after those.
    int rows = 0;       ///< The most in sight.
};

struct CodeRoom {
    glm::vec2 size{0};
    float unit = 1;
    float advanceInEms = 0.6f;
};

/// The code shrinks to fit, but only as far as it stays easy to read; then its lines wrap and its rows scroll.
CodeMetrics fitCode(const CodeOverlay& code, std::span<const Listing> steps, const CodeRoom& room);

}  // namespace wavereel
