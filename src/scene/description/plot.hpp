#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/description/formula.hpp"

// docs/mathematics.md says what each member means.

namespace wavereel {

class Program;  // scene/animation/program.hpp

/// Literal text, or a formula.
struct PlotLabel {
    std::string text;
    std::optional<Formula> formula;

    bool isEmpty() const { return text.empty() && !formula; }
};

struct PlotCurve {
    /// Functions of one variable and time. Without the first, the variable is x.
    std::shared_ptr<const Program> x;
    std::shared_ptr<const Program> y;
    std::optional<glm::dvec2> range;
    std::optional<AnimatedColor> color;
    float thickness = 1;
    bool dashed = false;
    PlotLabel label;
    std::vector<AnimatedNumber> markers;
    double draw = 0;
    Showing showing;
};

struct PlotOverlay {
    static constexpr Anchor defaultAnchor = Anchor::BottomRight;

    std::vector<PlotCurve> curves;
    glm::dvec2 x{0, 1};
    std::optional<glm::dvec2> y;
    PlotLabel title;
    PlotLabel xLabel;
    PlotLabel yLabel;
    float width = 0.42f;
    float aspect = 2;
    bool equalScale = false;
    bool grid = true;
    bool card = true;
    Period expected;  ///< As in `FormulaOverlay`.
};

}  // namespace wavereel
