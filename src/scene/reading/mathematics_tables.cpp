// The tables of the overlays `formula` and `plot`.

#include "scene/reading/mathematics_tables.hpp"

#include <algorithm>
#include <cmath>

#include "scene/animation/program.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/reading/expressions.hpp"
#include "scene/reading/overlay_tables.hpp"
#include "scene/tex/tex_parser.hpp"

namespace wavereel {
namespace {

Kind<FormulaTerm> formulaTermKind() {
    Table<FormulaTerm> table("formula_term");
    table.add("color", &FormulaTerm::color, kinds::optional(kinds::animatedColor()), "Of the term.")
        .byDefault("that around it");
    table.add("highlight", &FormulaTerm::highlight, kinds::animatedNumber(between(0, 1)),
              "How strongly a plate behind it sets it off.");
    table.add("accent", &FormulaTerm::accent, kinds::color(), "Of that plate.").byDefault("amber");
    table.splice(&FormulaTerm::showing, showingTable());
    table.shorthand("color");
    return table.kind();
}

void readTex(Reader& reader, const Json& tex, Formula& formula) {
    if (!tex.isString()) return reader.expected(tex, "text");
    if (!reader.attempt(tex, [&] { formula.tree = parseTex(tex.text); })) return;
    for (const MathValue& value : formula.tree.values) {
        Json expression = tex;
        expression.text = value.expression;
        formula.values.push_back(reader.expressions().compile(expression, {}).value_or(0));
    }
}

/// Turns the terms as written into one for each `\term`.
void matchTerms(Reader& reader, const Json& value, Formula& formula) {
    if (formula.tree.root.type == MathNode::Type::Nothing) return;  // Its mistake is reported.
    std::vector<std::string> used;
    std::vector<FormulaTerm> matched;
    for (const MathTerm& term : formula.tree.terms) {
        const auto found = std::ranges::find(formula.terms, term.name, &FormulaTerm::name);
        matched.push_back(found == formula.terms.end() ? FormulaTerm() : *found);
        used.push_back(term.name);
    }
    for (const FormulaTerm& term : formula.terms) {
        if (std::ranges::find(used, term.name) != used.end()) continue;
        reader.keyError(*value.find("terms")->find(term.name),
                        fmt::format(R"(the formula has no \term{{{}}}{})", term.name, reader.hint(term.name, used)));
    }
    formula.terms = std::move(matched);
}

Kind<PlotLabel> plotLabelKind() {
    Table<PlotLabel> table("plot_label");
    table.add("text", &PlotLabel::text, shownTextKind(), "What it says, literally.");
    const Kind<PlotLabel> tex(kinds::text().schema(), [](Reader& reader, const Json& value, PlotLabel& label) {
        readTex(reader, value, label.formula.emplace());
        label.formula->terms.resize(label.formula->tree.terms.size());
    });
    table.add("tex", tex, "A [formula](#formula), in place of `text`.");
    table.shorthand("text");
    table.finish([](Reader& reader, const Json& value, const PlotLabel& label) {
        if (label.formula && value.find("text"))
            reader.keyError(*value.find("tex"), R"(give "text" or "tex", not both)");
    });
    return table.kind();
}

/// Two numbers, exactly: ticks are found from them.
Kind<glm::dvec2> plotRangeKind() {
    const Kind<AnimatedVec2> pair = kinds::animatedVec2();
    return {kinds::vec2().schema(), [pair](Reader& reader, const Json& value, glm::dvec2& range) {
                AnimatedVec2 written;
                if (!pair.read(reader, value, written)) return;
                if (written.usesTime() || written.usesCopy()) return reader.error(value, "cannot be animated");
                const glm::dvec2 ends = written.exact({});
                if (ends.y <= ends.x) return reader.error(value, "its second number must be above its first");
                if (ends.y - ends.x < 1e-9 * std::max(1.0, std::abs(ends.x))) {
                    return reader.error(value, "its ends are too close to tell apart");
                }
                range = ends;
            }};
}

Kind<PlotCurve> curveValueKind() {
    constexpr std::string_view summary = "an expression of `x`, or a list of 2 expressions of `u`";
    constexpr std::string_view json = R"({"type": ["number", "string", "array"], "minItems": 2, "maxItems": 2, )"
                                      R"("items": {"type": ["number", "string"]}})";
    return {{std::string(summary), std::string(json), {}}, [=](Reader& reader, const Json& value, PlotCurve& curve) {
                const auto isOne = [](const Json& each) { return each.isString() || each.isNumber(); };
                Expressions& expressions = reader.expressions();
                if (isOne(value)) {
                    curve.y = expressions.compileFunction(value, "x");
                } else if (value.isArray() && value.items.size() == 2 && std::ranges::all_of(value.items, isOne)) {
                    curve.x = expressions.compileFunction(value.items[0], "u");
                    curve.y = expressions.compileFunction(value.items[1], "u");
                } else {
                    reader.expected(value, summary);
                }
            }};
}

Kind<PlotCurve> plotCurveKind(const Kind<PlotLabel>& label) {
    Table<PlotCurve> table("plot_curve");
    table.add("value", curveValueKind(), "Its y; or the x and y of a parametric curve. They may use `t` and `params`.")
        .required();
    table.add("range", &PlotCurve::range, kinds::optional(plotRangeKind()), "The values that `x` or `u` runs between.")
        .byDefault("the plot's `x`");
    table.add("color", &PlotCurve::color, kinds::optional(kinds::animatedColor()), "Of the curve and its markers.")
        .byDefault("the next of six");
    table.add("thickness", &PlotCurve::thickness, kinds::floatNumber(between(0, 10)),
              "Multiplies the line's. At 0, only the markers show.");
    table.add("dashed", &PlotCurve::dashed, kinds::boolean(), "Draws it in dashes.");
    table.add("label", &PlotCurve::label, label, "Its name in the legend.");
    table.add("marker", &PlotCurve::markers, kinds::oneOrList(kinds::animatedNumber(), limits::curveMarkers),
              "The `x` or `u` at which a dot rides on it.");
    table.add("draw", &PlotCurve::draw, kinds::number(between(0, 1e6)),
              "Seconds in which it draws in, from its `from`, or else from the plot's.");
    table.splice(&PlotCurve::showing, showingTable());
    table.shorthand("value");
    return table.kind();
}

}  // namespace

Period expectedPeriod(const Period& period, const Scene& scene) {
    constexpr double guessedSeconds = 60;
    const double from = std::isfinite(period.from) ? period.from : std::min(0.0, period.to - 1);
    if (std::isfinite(period.to)) return {from, period.to};
    // It stands in for the overlay's `to`, and like that it counts by what the widget makes of it.
    const double end = scene.output.duration.forTiming();
    return {from, scene.presentation.hasDuration && end > from ? end : from + guessedSeconds};
}

void linkMathematics(Reader& /*reader*/, const Json& /*value*/, Scene& scene) {
    for (Overlay& overlay : scene.presentation.overlays) {
        const Period expected = expectedPeriod(overlay.showing.period, scene);
        if (auto* formula = std::get_if<FormulaOverlay>(&overlay.content)) formula->expected = expected;
        if (auto* plot = std::get_if<PlotOverlay>(&overlay.content)) plot->expected = expected;
    }
}

Kind<Overlay> formulaKind() {
    using Written = Typed<FormulaOverlay>;
    auto table = typedTable<FormulaOverlay>("formula");
    table.add("tex", Kind<Written>(kinds::text().schema(), readTex), "TeX mathematics, without dollar signs.")
        .required();
    table.add("terms", &Formula::terms, kinds::named(formulaTermKind(), "term", limits::formulaTerms),
              "How each `\\term{name}{...}` looks, and when it shows.");
    table.add("color", &FormulaOverlay::color, kinds::color(), "Of all that has none of its own.");
    table.add("draw", &FormulaOverlay::draw, kinds::number(between(0, 1e6)),
              "Seconds in which it is written, sign by sign, from `from`.");
    table.add("card", &FormulaOverlay::card, kinds::boolean(), "Whether a dark card lies behind it.");
    table.finish(matchTerms);
    return finishTyped(table);
}

Kind<Overlay> plotKind() {
    const Kind<PlotLabel> label = plotLabelKind();
    auto table = typedTable<PlotOverlay>("plot");
    table.add("curves", &PlotOverlay::curves, kinds::oneOrList(plotCurveKind(label), limits::plotCurves),
              "Drawn in order.");
    table.add("x", &PlotOverlay::x, plotRangeKind(), "The values at its left and right.").byDefault("`[0, 1]`");
    table.add("y", &PlotOverlay::y, kinds::optional(plotRangeKind()), "The values at its bottom and top.")
        .byDefault("what holds the curves");
    table.add("title", &PlotOverlay::title, label, "Its heading.");
    table.add("x_label", &PlotOverlay::xLabel, label, "The name of the horizontal axis.");
    table.add("y_label", &PlotOverlay::yLabel, label, "The name of the vertical axis.");
    table.add("width", &PlotOverlay::width, kinds::floatNumber(between(0.1, 1)),
              "As a part of the frame's longer side.");
    table.add("aspect", &PlotOverlay::aspect, kinds::floatNumber(between(0.1, 20)),
              "The width of the curves' area over its height.");
    table.add("equal_scale", &PlotOverlay::equalScale, kinds::boolean(),
              "Gives both axes one scale, so that circles are round; in place of `aspect`.");
    table.add("grid", &PlotOverlay::grid, kinds::boolean(), "Whether faint lines run from the ticks.");
    table.add("card", &PlotOverlay::card, kinds::boolean(), "Whether a dark card lies behind it.");
    table.finish([](Reader& reader, const Json& value, const PlotOverlay& plot) {
        if (const Json* aspect = value.find("aspect"); aspect && plot.equalScale) {
            reader.keyError(*aspect, R"(with "equal_scale", the ranges decide the aspect)");
        }
    });
    return finishTyped(table);
}

}  // namespace wavereel
