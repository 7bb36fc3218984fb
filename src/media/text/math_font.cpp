#include "media/text/math_font.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <hb-ot.h>

#include "core/error.hpp"

namespace wavereel {
namespace {

hb_direction_t harfBuzzDirection(MathFont::Direction direction) {
    return direction == MathFont::Direction::Vertical ? HB_DIRECTION_BTT : HB_DIRECTION_LTR;
}

}  // namespace

MathFont::MathFont(const Font& font) : font_(font) {
    hb_font_t* handle = font.font_.get();
    if (!font.hasOutlines_ || hb_ot_math_has_data(hb_font_get_face(handle)) == 0) {
        throw InputError(fmt::format("\"{}\" has no MATH table, which a font for formulas needs", font.data().name));
    }
    const auto length = [&](hb_ot_math_constant_t name) { return ems(hb_ot_math_get_constant(handle, name)); };
    const auto part = [&](hb_ot_math_constant_t name) {
        return std::clamp(static_cast<float>(hb_ot_math_get_constant(handle, name)) / 100, 0.3f, 1.0f);
    };
    constants_ = {
        .display = {length(HB_OT_MATH_CONSTANT_FRACTION_NUMERATOR_DISPLAY_STYLE_SHIFT_UP),
                    length(HB_OT_MATH_CONSTANT_FRACTION_DENOMINATOR_DISPLAY_STYLE_SHIFT_DOWN),
                    length(HB_OT_MATH_CONSTANT_FRACTION_NUM_DISPLAY_STYLE_GAP_MIN),
                    length(HB_OT_MATH_CONSTANT_FRACTION_DENOM_DISPLAY_STYLE_GAP_MIN),
                    length(HB_OT_MATH_CONSTANT_STACK_DISPLAY_STYLE_GAP_MIN),
                    length(HB_OT_MATH_CONSTANT_RADICAL_DISPLAY_STYLE_VERTICAL_GAP)},
        .text = {length(HB_OT_MATH_CONSTANT_FRACTION_NUMERATOR_SHIFT_UP),
                 length(HB_OT_MATH_CONSTANT_FRACTION_DENOMINATOR_SHIFT_DOWN),
                 length(HB_OT_MATH_CONSTANT_FRACTION_NUMERATOR_GAP_MIN),
                 length(HB_OT_MATH_CONSTANT_FRACTION_DENOMINATOR_GAP_MIN), length(HB_OT_MATH_CONSTANT_STACK_GAP_MIN),
                 length(HB_OT_MATH_CONSTANT_RADICAL_VERTICAL_GAP)},
        .scriptScale = part(HB_OT_MATH_CONSTANT_SCRIPT_PERCENT_SCALE_DOWN),
        .scriptScriptScale = part(HB_OT_MATH_CONSTANT_SCRIPT_SCRIPT_PERCENT_SCALE_DOWN),
        .axisHeight = length(HB_OT_MATH_CONSTANT_AXIS_HEIGHT),
        .accentBaseHeight = length(HB_OT_MATH_CONSTANT_ACCENT_BASE_HEIGHT),
        .displayOperatorMinHeight = length(HB_OT_MATH_CONSTANT_DISPLAY_OPERATOR_MIN_HEIGHT),
        .subscriptShiftDown = length(HB_OT_MATH_CONSTANT_SUBSCRIPT_SHIFT_DOWN),
        .subscriptTopMax = length(HB_OT_MATH_CONSTANT_SUBSCRIPT_TOP_MAX),
        .subscriptBaselineDropMin = length(HB_OT_MATH_CONSTANT_SUBSCRIPT_BASELINE_DROP_MIN),
        .superscriptShiftUp = length(HB_OT_MATH_CONSTANT_SUPERSCRIPT_SHIFT_UP),
        .superscriptShiftUpCramped = length(HB_OT_MATH_CONSTANT_SUPERSCRIPT_SHIFT_UP_CRAMPED),
        .superscriptBottomMin = length(HB_OT_MATH_CONSTANT_SUPERSCRIPT_BOTTOM_MIN),
        .superscriptBaselineDropMax = length(HB_OT_MATH_CONSTANT_SUPERSCRIPT_BASELINE_DROP_MAX),
        .subSuperscriptGapMin = length(HB_OT_MATH_CONSTANT_SUB_SUPERSCRIPT_GAP_MIN),
        .superscriptBottomMaxWithSubscript = length(HB_OT_MATH_CONSTANT_SUPERSCRIPT_BOTTOM_MAX_WITH_SUBSCRIPT),
        .spaceAfterScript = length(HB_OT_MATH_CONSTANT_SPACE_AFTER_SCRIPT),
        .upperLimitGapMin = length(HB_OT_MATH_CONSTANT_UPPER_LIMIT_GAP_MIN),
        .upperLimitBaselineRiseMin = length(HB_OT_MATH_CONSTANT_UPPER_LIMIT_BASELINE_RISE_MIN),
        .lowerLimitGapMin = length(HB_OT_MATH_CONSTANT_LOWER_LIMIT_GAP_MIN),
        .lowerLimitBaselineDropMin = length(HB_OT_MATH_CONSTANT_LOWER_LIMIT_BASELINE_DROP_MIN),
        .fractionRuleThickness = length(HB_OT_MATH_CONSTANT_FRACTION_RULE_THICKNESS),
        .overbarVerticalGap = length(HB_OT_MATH_CONSTANT_OVERBAR_VERTICAL_GAP),
        .overbarRuleThickness = length(HB_OT_MATH_CONSTANT_OVERBAR_RULE_THICKNESS),
        .radicalRuleThickness = length(HB_OT_MATH_CONSTANT_RADICAL_RULE_THICKNESS),
        .radicalKernBeforeDegree = length(HB_OT_MATH_CONSTANT_RADICAL_KERN_BEFORE_DEGREE),
        .radicalKernAfterDegree = length(HB_OT_MATH_CONSTANT_RADICAL_KERN_AFTER_DEGREE),
        .radicalDegreeBottomRaise = part(HB_OT_MATH_CONSTANT_RADICAL_DEGREE_BOTTOM_RAISE_PERCENT),
    };
}

float MathFont::italicCorrection(uint32_t glyph) const {
    return ems(hb_ot_math_get_glyph_italics_correction(font_.font_.get(), glyph));
}

float MathFont::accentPlace(uint32_t glyph) const {
    return ems(hb_ot_math_get_glyph_top_accent_attachment(font_.font_.get(), glyph));
}

Glyph MathFont::glyphAt(uint32_t id, glm::vec2 offset) const {
    return {id, offset, ems(hb_font_get_glyph_h_advance(font_.font_.get(), id))};
}

std::vector<Glyph> MathFont::stretch(uint32_t glyph, Direction direction, float length) const {
    std::array<hb_ot_math_glyph_variant_t, 32> variants{};
    unsigned count = variants.size();
    hb_ot_math_get_glyph_variants(font_.font_.get(), glyph, harfBuzzDirection(direction), 0, &count, variants.data());
    for (const hb_ot_math_glyph_variant_t& variant : std::span(variants).first(count)) {
        if (ems(variant.advance) >= length) return {glyphAt(variant.glyph, {0, 0})};
    }
    std::vector<Glyph> glyphs = assemble(glyph, direction, length);
    if (glyphs.empty()) glyphs.push_back(glyphAt(count > 0 ? variants[count - 1].glyph : glyph, {0, 0}));
    return glyphs;
}

std::vector<Glyph> MathFont::assemble(uint32_t glyph, Direction direction, float length) const {
    constexpr int mostRepeats = 256;
    hb_font_t* handle = font_.font_.get();
    std::array<hb_ot_math_glyph_part_t, 16> recipe{};
    unsigned count = recipe.size();
    hb_ot_math_get_glyph_assembly(handle, glyph, harfBuzzDirection(direction), 0, &count, recipe.data(), nullptr);
    const float leastOverlap = ems(hb_ot_math_get_min_connector_overlap(handle, harfBuzzDirection(direction)));

    // Extenders repeat until the parts, overlapping as little as they may, are long enough.
    std::vector<hb_ot_math_glyph_part_t> parts;
    float longest = 0;
    for (int repeats = 0; repeats <= mostRepeats && (parts.empty() || longest < length); ++repeats) {
        parts.clear();
        longest = leastOverlap;
        for (const hb_ot_math_glyph_part_t& part : std::span(recipe).first(count)) {
            const int copies = (part.flags & HB_OT_MATH_GLYPH_PART_FLAG_EXTENDER) != 0 ? repeats : 1;
            parts.insert(parts.end(), copies, part);
            longest += static_cast<float>(copies) * (ems(part.full_advance) - leastOverlap);
        }
    }

    // Each joint then takes up the same share of what it could.
    const auto slackBefore = [&](size_t index) {
        const int most = std::min(parts[index - 1].end_connector_length, parts[index].start_connector_length);
        return std::max(0.0f, ems(most) - leastOverlap);
    };
    float slack = 0;
    for (size_t index = 1; index < parts.size(); ++index) slack += slackBefore(index);
    const float share = slack > 0 ? std::clamp((longest - length) / slack, 0.0f, 1.0f) : 0;

    std::vector<Glyph> glyphs;
    float along = 0;
    for (size_t index = 0; index < parts.size(); ++index) {
        if (index > 0) along += ems(parts[index - 1].full_advance) - leastOverlap - share * slackBefore(index);
        glyphs.push_back(
            glyphAt(parts[index].glyph, direction == Direction::Vertical ? glm::vec2(0, along) : glm::vec2(along, 0)));
    }
    return glyphs;
}

}  // namespace wavereel
