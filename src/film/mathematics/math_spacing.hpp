#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scene/description/math_tree.hpp"

namespace wavereel {

struct MathGap {
    float ems = 0;
    bool inScripts = false;
};

/// The space that TeX puts before each node of a row. `before` is the class of what the row follows, if it does.
std::vector<MathGap> gapsInRow(std::span<const MathNode> nodes, std::optional<AtomClass> before);

}  // namespace wavereel
