#include "film/mathematics/math_layout.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <glm/common.hpp>

#include "core/bounds.hpp"
#include "film/mathematics/math_spacing.hpp"
#include "media/text/math_font.hpp"

namespace wavereel {
namespace {

/// A box, and what its scripts and accents need to know.
struct MathAtom : MathBox {
    float italicCorrection = 0;  ///< The part of its width that a subscript moves back by.
    std::optional<float> accentPlace;
    bool isText = false;  ///< Its scripts stand at their usual heights, however tall it is.
};

/// TeX's eight styles.
struct MathSetting {
    MathStyle style = MathStyle::Display;
    bool cramped = false;  ///< Under a bar, where superscripts stay lower.

    bool isDisplay() const { return style == MathStyle::Display; }
    int scriptLevel() const { return std::max(0, static_cast<int>(style) - 1); }
    MathSetting asCramped() const { return {style, true}; }
    MathSetting forScript() const {
        return {scriptLevel() == 0 ? MathStyle::Script : MathStyle::ScriptScript, cramped};
    }
    MathSetting forFraction() const { return isDisplay() ? MathSetting{MathStyle::Text, cramped} : forScript(); }
};

/// Around a box's marks, or its origin if it has none.
FlatBounds inkOfMath(const MathBox& box) {
    FlatBounds ink;
    for (const MathMark& mark : box.marks) ink.add(mark.outline.points);
    return ink.empty() ? FlatBounds{{0, 0}, {0, 0}} : ink;
}

/// Cuts two parts of a stretched sign off in the middle of their overlap, where soft edges would add up to a lump. They
/// are straight there, so moving points is enough.
void buttParts(Outline& earlier, Outline& later, int axis) {
    if (earlier.points.empty() || later.points.empty()) return;
    const auto along = [axis](glm::vec2 point) { return point[axis]; };
    const float end = along(std::ranges::max(earlier.points, {}, along));
    const float joint = std::midpoint(end, along(std::ranges::min(later.points, {}, along)));
    for (glm::vec2& point : earlier.points) point[axis] = std::min(point[axis], joint);
    for (glm::vec2& point : later.points) point[axis] = std::max(point[axis], joint);
}

MathBox mathRule(float width, float thickness, const MathInk& ink) {
    return {width, thickness, 0, {{Outline::rectangle({0, 0}, {width, thickness}), ink}}};
}

class MathLayout {
public:
    MathLayout(std::span<const std::u32string> widestValues, const FontSet& fonts)
        : widestValues_(widestValues), fonts_(fonts), math_(fonts.forMath()), constants_(math_.constants()) {}

    MathAtom layOut(const MathNode& node, MathSetting setting) const {
        using enum MathNode::Type;
        switch (node.type) {
            case Nothing:
            case Style: break;
            case Space: return {{.width = node.ems * scaleOf(setting)}};
            case Symbol: return symbol(node, setting);
            case Words: return words(node.text, node.ink, setting);
            case Value: return value(node, setting);
            case Row: return row(node.parts, setting);
            case Delimiter: return delimiter(node, node.ems * scaleOf(setting), setting);
            case Scripts: return scripts(node, setting);
            case Fraction:
            case Stack: return fraction(node, setting);
            case Root: return root(node, setting);
            case Accent: return accent(node, setting);
            case Over:
            case Under: return overOrUnder(node, setting);
            case Boxed: return boxed(node, setting);
            case Phantom: {
                MathAtom room = layOut(node.parts[0], setting);
                room.marks.clear();
                return room;
            }
            case Table: return table(node, setting);
        }
        return {};
    }

private:
    using Direction = MathFont::Direction;

    float scaleOf(MathSetting setting) const {
        const int level = setting.scriptLevel();
        return level == 0 ? 1 : level == 1 ? constants_.scriptScale : constants_.scriptScriptScale;
    }

    const MathConstants::ByStyle& constantsFor(MathSetting setting) const {
        return setting.isDisplay() ? constants_.display : constants_.text;
    }

    const Font& fontFor(char32_t character, std::u32string_view text) const {
        if (math_.font().has(character)) return math_.font();
        return fonts_.require(character, Typeface::Regular, hanFormsFor({}, text));
    }

    /// One mark of a glyph, or of the parts of a stretched one. Its height or depth may be negative.
    MathAtom sign(const Font& font, std::span<const Glyph> glyphs, const MathInk& ink, MathSetting setting) const {
        const float scale = scaleOf(setting);
        const int axis = glyphs.front().offset.y == glyphs.back().offset.y ? 0 : 1;
        MathAtom made;
        std::vector<Outline> parts;
        for (const Glyph& glyph : glyphs) {
            parts.push_back(font.outlineOf(glyph.id));
            parts.back().transform(glm::vec2(scale), glyph.offset * scale);
            if (parts.size() > 1) buttParts(parts[parts.size() - 2], parts.back(), axis);
            made.width = std::max(made.width, (glyph.offset.x + glyph.advance) * scale);
        }
        Outline& whole = made.marks.emplace_back(MathMark{.ink = ink}).outline;
        for (const Outline& part : parts) {
            whole.verbs.insert(whole.verbs.end(), part.verbs.begin(), part.verbs.end());
            whole.points.insert(whole.points.end(), part.points.begin(), part.points.end());
        }
        const auto [low, high] = inkOfMath(made);
        made.height = high.y;
        made.depth = -low.y;
        return made;
    }

    /// Nothing if the font for formulas lacks the character.
    std::optional<Glyph> mathGlyph(char32_t character, int scriptLevel = 0) const {
        if (!math_.font().has(character)) return std::nullopt;
        const std::vector<Glyph> glyphs = math_.font().shape({&character, 1}, scriptLevel);
        return glyphs.size() == 1 ? std::optional(Glyph{.id = glyphs[0].id, .advance = glyphs[0].advance})
                                  : std::nullopt;
    }

    MathAtom stretched(char32_t character, Direction direction, float length, const MathInk& ink,
                       MathSetting setting) const {
        const std::optional<Glyph> glyph = mathGlyph(character);
        if (!glyph) return words({&character, 1}, ink, setting);
        const std::vector<Glyph> glyphs = math_.stretch(glyph->id, direction, length / scaleOf(setting));
        MathAtom made = sign(math_.font(), glyphs, ink, setting);
        made.italicCorrection = math_.italicCorrection(glyphs.front().id) * scaleOf(setting);
        return made;
    }

    MathAtom centeredOnAxis(MathAtom box, MathSetting setting) const {
        MathAtom made;
        made.italicCorrection = box.italicCorrection;
        const float rise = constants_.axisHeight * scaleOf(setting) - (box.height - box.depth) / 2;
        made.add(std::move(box), {0, rise});
        return made;
    }

    MathAtom words(std::u32string_view text, const MathInk& ink, MathSetting setting) const {
        MathAtom made;
        for (size_t start = 0, end = 0; start < text.size(); start = end) {
            const Font& font = fontFor(text[start], text);
            // Spaces stay in a run, or words that run from right to left would not.
            const auto belongs = [&](char32_t each) {
                return each == U' ' ? font.has(each) : &fontFor(each, text) == &font;
            };
            for (end = start + 1; end < text.size() && belongs(text[end]);) ++end;
            const int level = &font == &math_.font() ? setting.scriptLevel() : 0;
            for (const Glyph& glyph : font.shape(text.substr(start, end - start), level)) {
                const float left = made.width;
                made.add(sign(font, {&glyph, 1}, ink, setting), {left, 0});
                made.width = left + glyph.advance * scaleOf(setting);
            }
        }
        made.isText = true;
        return made;
    }

    MathAtom symbol(const MathNode& node, MathSetting setting) const {
        const float scale = scaleOf(setting);
        if (node.atom == AtomClass::Operator) {
            const float height = setting.isDisplay() ? constants_.displayOperatorMinHeight : 0;
            return centeredOnAxis(stretched(node.text[0], Direction::Vertical, height, node.ink, setting), setting);
        }
        const std::optional<Glyph> glyph = mathGlyph(node.text[0], setting.scriptLevel());
        if (!glyph) return words(node.text, node.ink, setting);
        MathAtom made = sign(math_.font(), {&*glyph, 1}, node.ink, setting);
        made.italicCorrection = math_.italicCorrection(glyph->id) * scale;
        made.width += made.italicCorrection;
        made.accentPlace = math_.accentPlace(glyph->id) * scale;
        made.isText = true;
        return made;
    }

    MathAtom value(const MathNode& node, MathSetting setting) const {
        MathAtom slot = words(widestValues_[node.index], node.ink, setting);
        slot.marks = {{Outline::rectangle({0, 0}, {slot.width, slot.height}), node.ink, node.index, setting.style}};
        return slot;
    }

    MathAtom delimiter(const MathNode& node, float length, MathSetting setting) const {
        if (node.text.empty()) return {{.width = nullDelimiterSpace * scaleOf(setting)}};
        MathAtom made =
            centeredOnAxis(stretched(node.text[0], Direction::Vertical, length, node.ink, setting), setting);
        made.italicCorrection = 0;
        return made;
    }

    /// `before` is the class of what the row is taken to follow, if any.
    MathAtom row(std::span<const MathNode> nodes, MathSetting setting, std::optional<AtomClass> before = {}) const {
        const auto stretches = [](const MathNode& node) {
            return node.type == MathNode::Type::Delimiter && node.ems == 0;
        };
        const float axis = constants_.axisHeight * scaleOf(setting);
        std::vector<MathAtom> boxes;
        std::vector<MathSetting> settings;
        float reach = 0;  // From the axis.
        for (const MathNode& node : nodes) {
            if (node.type == MathNode::Type::Style) setting.style = node.style;
            settings.push_back(setting);
            const MathAtom& box = boxes.emplace_back(stretches(node) ? MathAtom() : layOut(node, setting));
            if (!box.marks.empty() || box.height > 0) reach = std::max({reach, box.height - axis, box.depth + axis});
        }
        if (nodes.size() == 1 && !before && !stretches(nodes[0])) return std::move(boxes[0]);

        // TeX's \delimiterfactor and \delimitershortfall.
        const float delimiterLength = std::max(2 * reach * 0.901f, 2 * reach - 0.5f);
        const std::vector<MathGap> gaps = gapsInRow(nodes, before);
        MathAtom made;
        float x = 0;
        for (size_t index = 0; index < nodes.size(); ++index) {
            const MathSetting own = settings[index];
            MathAtom box =
                stretches(nodes[index]) ? delimiter(nodes[index], delimiterLength, own) : std::move(boxes[index]);
            if (gaps[index].inScripts || own.scriptLevel() == 0) x += gaps[index].ems * scaleOf(own);
            const float left = std::exchange(x, x + box.width);
            made.add(std::move(box), {left, 0});
        }
        made.width = x;
        return made;
    }

    MathAtom scripts(const MathNode& node, MathSetting setting) const {
        const MathLimits limits = node.parts[0].limits;
        MathAtom base = layOut(node.parts[0], setting);
        std::optional<MathAtom> below;
        std::optional<MathAtom> above;
        if (node.parts[1].type != MathNode::Type::Nothing)
            below = layOut(node.parts[1], setting.forScript().asCramped());
        if (node.parts[2].type != MathNode::Type::Nothing) above = layOut(node.parts[2], setting.forScript());
        if (limits == MathLimits::Always || (limits == MathLimits::InDisplay && setting.isDisplay())) {
            return withLimits(std::move(base), std::move(below), std::move(above), scaleOf(setting));
        }

        const MathConstants& c = constants_;
        const float scale = scaleOf(setting);
        float up = (setting.cramped ? c.superscriptShiftUpCramped : c.superscriptShiftUp) * scale;
        float down = c.subscriptShiftDown * scale;
        if (!base.isText) {
            up = std::max(up, base.height - c.superscriptBaselineDropMax * scale);
            down = std::max(down, base.depth + c.subscriptBaselineDropMin * scale);
        }
        if (above) up = std::max(up, above->depth + c.superscriptBottomMin * scale);
        if (below) down = std::max(down, below->height - c.subscriptTopMax * scale);
        if (above && below) {
            const float lacking = c.subSuperscriptGapMin * scale - (up - above->depth) - (down - below->height);
            const float spare = c.superscriptBottomMaxWithSubscript * scale - (up - above->depth);
            const float raised = std::max(0.0f, std::min(lacking, spare));
            up += raised;
            down += std::max(0.0f, lacking - raised);
        }
        const glm::vec2 upperPlace(base.width, up);
        const glm::vec2 lowerPlace(base.width - base.italicCorrection, -down);
        MathAtom made;
        made.add(std::move(base), {0, 0});
        made.width = lowerPlace.x;
        if (below) made.add(std::move(*below), lowerPlace);
        if (above) made.add(std::move(*above), upperPlace);
        made.width += c.spaceAfterScript * scale;
        return made;
    }

    MathAtom withLimits(MathAtom base, std::optional<MathAtom> below, std::optional<MathAtom> above,
                        float scale) const {
        const MathConstants& c = constants_;
        const float lean = base.italicCorrection;
        const float width = std::max({base.width, below ? below->width + lean : 0, above ? above->width + lean : 0});
        const float top = base.height;
        const float bottom = base.depth;
        MathAtom made{{.width = width}};
        const auto center = [&](MathAtom& box, float shift, float y) {
            const float x = (width - box.width + shift) / 2;
            made.add(std::move(box), {x, y});
        };
        center(base, 0, 0);
        if (below) {
            center(*below, -lean,
                   -bottom - std::max(c.lowerLimitBaselineDropMin * scale, c.lowerLimitGapMin * scale + below->height));
        }
        if (above) {
            center(*above, lean,
                   top + std::max(c.upperLimitBaselineRiseMin * scale, c.upperLimitGapMin * scale + above->depth));
        }
        return made;
    }

    MathAtom fraction(const MathNode& node, MathSetting setting) const {
        const MathConstants::ByStyle& c = constantsFor(setting);
        const float scale = scaleOf(setting);
        MathAtom numerator = layOut(node.parts[0], setting.forFraction());
        MathAtom denominator = layOut(node.parts[1], setting.forFraction().asCramped());
        const bool ruled = node.type == MathNode::Type::Fraction;
        const float axis = constants_.axisHeight * scale;
        const float thickness = ruled ? constants_.fractionRuleThickness * scale : 0;
        const float gapAbove = (ruled ? c.numeratorGapMin : c.stackGapMin / 2) * scale;
        const float gapBelow = (ruled ? c.denominatorGapMin : c.stackGapMin / 2) * scale;
        const float up = std::max(c.numeratorShiftUp * scale, axis + thickness / 2 + gapAbove + numerator.depth);
        const float down =
            std::max(c.denominatorShiftDown * scale, thickness / 2 - axis + gapBelow + denominator.height);

        const float inner = std::max(numerator.width, denominator.width);
        const float side = ruled ? nullDelimiterSpace * scale : 0;
        const glm::vec2 upperPlace(side + (inner - numerator.width) / 2, up);
        const glm::vec2 lowerPlace(side + (inner - denominator.width) / 2, -down);
        MathAtom made{{.width = inner + 2 * side}};
        made.add(std::move(numerator), upperPlace);
        if (ruled) made.add(mathRule(inner, thickness, node.ink), {side, axis - thickness / 2});
        made.add(std::move(denominator), lowerPlace);
        return made;
    }

    MathAtom root(const MathNode& node, MathSetting setting) const {
        const float scale = scaleOf(setting);
        MathAtom radicand = layOut(node.parts[0], setting.asCramped());
        const float thickness = constants_.radicalRuleThickness * scale;
        const float gap = constantsFor(setting).radicalVerticalGap * scale;
        const float needed = radicand.height + radicand.depth + gap + thickness;
        MathAtom radical = stretched(U'√', Direction::Vertical, needed, node.ink, setting);
        const float length = radical.height + radical.depth;
        const float top = radicand.height + gap + thickness + std::max(0.0f, length - needed) / 2;

        MathAtom made;
        float x = 0;
        if (node.parts[1].type != MathNode::Type::Nothing) {
            MathAtom degree = layOut(node.parts[1], {MathStyle::ScriptScript});
            x = std::max(
                0.0f, degree.width + (constants_.radicalKernBeforeDegree + constants_.radicalKernAfterDegree) * scale);
            const glm::vec2 place(x - constants_.radicalKernAfterDegree * scale - degree.width,
                                  top - length * (1 - constants_.radicalDegreeBottomRaise));
            made.add(std::move(degree), place);
        }
        const glm::vec2 radicalPlace(x, top - radical.height);
        x += radical.width;
        made.add(std::move(radical), radicalPlace);
        made.add(mathRule(radicand.width, thickness, node.ink), {x, top - thickness});
        made.add(std::move(radicand), {x, 0});
        return made;
    }

    MathAtom accent(const MathNode& node, MathSetting setting) const {
        MathAtom made = layOut(node.parts[0], setting.asCramped());
        MathAtom mark = stretched(node.text[0], Direction::Horizontal, 0, node.ink, setting);
        const auto [low, high] = inkOfMath(mark);
        const float width = made.width;
        const glm::vec2 place(made.accentPlace.value_or(width / 2) - std::midpoint(low.x, high.x),
                              std::max(0.0f, made.height - constants_.accentBaseHeight * scaleOf(setting)));
        made.add(std::move(mark), place);
        made.width = width;
        return made;
    }

    MathAtom overOrUnder(const MathNode& node, MathSetting setting) const {
        const bool isOver = node.type == MathNode::Type::Over;
        const float scale = scaleOf(setting);
        MathAtom base = layOut(node.parts[0], isOver ? setting.asCramped() : setting);
        MathBox mark = node.text.empty()
                           ? mathRule(base.width, constants_.overbarRuleThickness * scale, node.ink)
                           : stretched(node.text[0], Direction::Horizontal, base.width, node.ink, setting);
        const auto [low, high] = inkOfMath(mark);
        const float gap = constants_.overbarVerticalGap * scale;
        const float width = std::max(base.width, high.x - low.x);
        const glm::vec2 markPlace(width / 2 - std::midpoint(low.x, high.x),
                                  isOver ? base.height + gap - low.y : -base.depth - gap - high.y);
        const glm::vec2 basePlace((width - base.width) / 2, 0);
        MathAtom made;
        made.add(std::move(base), basePlace);
        made.add(std::move(mark), markPlace);
        made.width = width;
        return made;
    }

    MathAtom boxed(const MathNode& node, MathSetting setting) const {
        MathAtom inside = layOut(node.parts[0], setting);
        const float thickness = constants_.overbarRuleThickness * scaleOf(setting);
        const float margin = 0.3f * scaleOf(setting) + thickness;
        const glm::vec2 size = glm::vec2(inside.width, inside.height + inside.depth) + 2 * margin;
        const float bottom = -inside.depth - margin;
        MathAtom made;
        made.add(std::move(inside), {margin, 0});
        for (const float far : {0.0f, 1.0f}) {
            made.add(mathRule(size.x, thickness, node.ink), {0, bottom + far * (size.y - thickness)});
            made.add(mathRule(thickness, size.y, node.ink), {far * (size.x - thickness), bottom});
        }
        return made;
    }

    MathAtom table(const MathNode& node, MathSetting outer) const {
        const MathSetting setting{std::max(node.style, outer.scriptLevel() > 0 ? outer.style : node.style)};
        const float scale = scaleOf(setting);
        // The halves of an equation meet as if they stood in one row.
        const bool pairsColumns = node.style == MathStyle::Display && node.text == U"rl";
        std::vector<std::vector<MathAtom>> rows;
        std::vector<float> widths;
        for (const MathNode& written : node.parts) {
            std::vector<MathAtom>& cells = rows.emplace_back();
            widths.resize(std::max(widths.size(), written.parts.size()));
            for (const MathNode& cell : written.parts) {
                const size_t column = cells.size();
                const bool continues = pairsColumns && column % 2 == 1;
                cells.push_back(
                    row(cell.parts, setting, continues ? std::optional(AtomClass::Ordinary) : std::nullopt));
                widths[column] = std::max(widths[column], cells.back().width);
            }
        }

        // Near LaTeX's strut, \jot and \arraycolsep, with a little more air for a screen.
        const float betweenRows = (node.style == MathStyle::Display ? 0.3f : 0.2f) * scale;
        const float side = node.style == MathStyle::Display ? 0 : 0.1f * scale;
        const float betweenColumns = (setting.scriptLevel() > 0 ? 0.5f : 1.0f) * scale;
        MathAtom made;
        for (std::vector<MathAtom>& cells : rows) {
            MathBox line{.height = 0.8f * scale, .depth = 0.3f * scale};
            float x = 0;
            for (size_t column = 0; column < cells.size(); ++column) {
                const char32_t align = node.text[column % node.text.size()];
                const float spare = widths[column] - cells[column].width;
                line.add(std::move(cells[column]), {x + (align == U'l' ? 0 : align == U'c' ? spare / 2 : spare), 0});
                x += widths[column] + (!pairsColumns ? betweenColumns : column % 2 == 1 ? 2 * betweenColumns : 0);
            }
            const float baseline = -made.depth - (&cells == &rows.front() ? 0 : betweenRows) - line.height;
            made.add(std::move(line), {side, baseline});
        }
        made.width += side;
        return centeredOnAxis(std::move(made), outer);
    }

    static constexpr float nullDelimiterSpace = 0.12f;

    std::span<const std::u32string> widestValues_;
    const FontSet& fonts_;
    MathFont math_;
    const MathConstants& constants_;
};

}  // namespace

void MathBox::add(MathBox other, glm::vec2 place) {
    width = std::max(width, place.x + other.width);
    height = std::max(height, place.y + other.height);
    depth = std::max(depth, other.depth - place.y);
    for (MathMark& mark : other.marks) {
        mark.outline.transform({1, 1}, place);
        marks.push_back(std::move(mark));
    }
}

MathBox layOutMath(const MathNode& node, MathStyle style, std::span<const std::u32string> widestValues,
                   const FontSet& fonts) {
    return MathLayout(widestValues, fonts).layOut(node, {style});
}

}  // namespace wavereel
