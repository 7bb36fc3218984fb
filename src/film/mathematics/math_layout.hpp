#pragma once

#include <span>
#include <string>
#include <vector>

#include "media/text/font_set.hpp"
#include "media/text/outline.hpp"
#include "scene/description/math_tree.hpp"

// Lays formulas out by the rules of The TeXbook's appendix G, with the measures of an OpenType MATH table. Lengths are
// in ems, and y is up from the baseline.

namespace wavereel {

/// One sign or rule of a formula.
struct MathMark {
    Outline outline;
    MathInk ink;
    /// Unless it is -1, the outline is the rectangle that this one of the tree's values stands in, in `style`.
    int value = -1;
    MathStyle style = MathStyle::Text;
};

struct MathBox {
    float width = 0;
    float height = 0;
    float depth = 0;
    std::vector<MathMark> marks;  ///< In the order of reading.

    /// Puts another's origin at `place`, and grows to hold it.
    void add(MathBox other, glm::vec2 place);
};

/// Each `\value` gets the room of its text in `widestValues`. Throws as `FontSet::require` and `MathFont` do.
MathBox layOutMath(const MathNode& node, MathStyle style, std::span<const std::u32string> widestValues,
                   const FontSet& fonts);

}  // namespace wavereel
