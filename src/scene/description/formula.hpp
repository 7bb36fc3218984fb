#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/description/math_tree.hpp"
#include "scene/description/showing.hpp"

// docs/mathematics.md says what each member means.

namespace wavereel {

struct FormulaTerm {
    std::string name;
    std::optional<AnimatedColor> color;
    AnimatedNumber highlight = 0;
    Color accent = accentColor;
    Showing showing;
};

struct Formula {
    MathTree tree;
    std::vector<FormulaTerm> terms;      ///< One for each of the tree's.
    std::vector<AnimatedNumber> values;  ///< Likewise.
};

struct FormulaOverlay : Formula {
    static constexpr Anchor defaultAnchor = Anchor::Top;

    Color color{1};
    double draw = 0;
    bool card = true;
    Period expected;  ///< When it shows, with a guess at an end that is open.
};

}  // namespace wavereel
