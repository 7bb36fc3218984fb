#pragma once

#include <vector>

#include "media/text/font.hpp"

namespace wavereel {

/// The constants of an OpenType MATH table, by its names. Lengths are in ems.
struct MathConstants {
    /// Those that differ in display style.
    struct ByStyle {
        float numeratorShiftUp = 0;
        float denominatorShiftDown = 0;
        float numeratorGapMin = 0;
        float denominatorGapMin = 0;
        float stackGapMin = 0;
        float radicalVerticalGap = 0;
    };

    ByStyle display;
    ByStyle text;
    float scriptScale = 1;
    float scriptScriptScale = 1;
    float axisHeight = 0;
    float accentBaseHeight = 0;
    float displayOperatorMinHeight = 0;
    float subscriptShiftDown = 0;
    float subscriptTopMax = 0;
    float subscriptBaselineDropMin = 0;
    float superscriptShiftUp = 0;
    float superscriptShiftUpCramped = 0;
    float superscriptBottomMin = 0;
    float superscriptBaselineDropMax = 0;
    float subSuperscriptGapMin = 0;
    float superscriptBottomMaxWithSubscript = 0;
    float spaceAfterScript = 0;
    float upperLimitGapMin = 0;
    float upperLimitBaselineRiseMin = 0;
    float lowerLimitGapMin = 0;
    float lowerLimitBaselineDropMin = 0;
    float fractionRuleThickness = 0;
    float overbarVerticalGap = 0;
    float overbarRuleThickness = 0;
    float radicalRuleThickness = 0;
    float radicalKernBeforeDegree = 0;
    float radicalKernAfterDegree = 0;
    float radicalDegreeBottomRaise = 0;  ///< A part of the sign's height.
};

/// What a font's MATH table says. Lengths are in ems. The font must outlive this.
class MathFont {
public:
    enum class Direction { Horizontal, Vertical };

    /// Throws InputError, with no location, if it has no such table.
    explicit MathFont(const Font& font);

    const Font& font() const { return font_; }
    const MathConstants& constants() const { return constants_; }

    float italicCorrection(uint32_t glyph) const;

    /// The x over which an accent stands; of an accent, the x that goes there.
    float accentPlace(uint32_t glyph) const;

    /// The smallest form of a glyph that is `length` long, or else one put together from parts, or else the largest.
    /// Each offset is from the origin of the whole.
    std::vector<Glyph> stretch(uint32_t glyph, Direction direction, float length) const;

private:
    std::vector<Glyph> assemble(uint32_t glyph, Direction direction, float length) const;
    Glyph glyphAt(uint32_t id, glm::vec2 offset) const;
    float ems(int units) const { return static_cast<float>(units) / font_.unitsPerEm_; }

    const Font& font_;
    MathConstants constants_;
};

}  // namespace wavereel
