#include "film/mathematics/formula_picture.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "core/bounds.hpp"
#include "film/drawing/shown_number.hpp"
#include "film/loading/frame_span.hpp"
#include "media/text/unicode.hpp"
#include "scene/description/extremes.hpp"

namespace wavereel {
namespace {

std::u32string widestFormOf(const AnimatedNumber& number, int decimals, const Period& times) {
    const glm::dvec2 extremes = sampledExtremesOf(number, times);
    const double largest = std::max(-extremes.x, extremes.y);
    const bool isSigned = toCodePoints(numberAsShown(extremes.x, decimals)).starts_with(U'−');
    return toCodePoints(numberAsShown(isSigned ? -largest : largest, decimals));
}

Box boxAround(const Outline& outline, std::optional<Box> earlier = {}) {
    FlatBounds bounds = earlier ? FlatBounds{earlier->origin, earlier->end()} : FlatBounds{};
    bounds.add(outline.points);
    return {bounds.low, bounds.high - bounds.low};
}

}  // namespace

FormulaPicture::FormulaPicture(const Formula& formula, const Setting& setting, const FontSet& fonts)
    : formula_(formula), fonts_(fonts), termBoxes_(formula.terms.size()) {
    std::vector<std::u32string> widest;
    widest.reserve(formula.values.size());
    for (size_t index = 0; index < formula.values.size(); ++index) {
        widest.push_back(widestFormOf(formula.values[index], formula.tree.values[index].decimals, setting.expected));
    }
    MathBox box = layOutMath(formula.tree.root, setting.style, widest, fonts);

    // Formulas of plain letters are all as high, and so stand on one baseline.
    const float height = std::max(box.height, 0.75f);
    const glm::vec2 ems(std::max(box.width, 0.01f), height + std::max(box.depth, 0.25f));
    const glm::vec2 fitting = glm::max(setting.room - 1.0f, 1.0f) / ems;
    em_ = std::min({setting.size, fitting.x, fitting.y});
    size_ = glm::ceil(ems * em_);

    std::vector<std::pair<MathInk, std::vector<Outline>>> byInk;
    for (MathMark& mark : box.marks) {
        if (mark.outline.points.empty()) continue;
        mark.outline.transform({em_, -em_}, {0, std::round(height * em_)});
        for (int term = mark.ink.term; term >= 0; term = formula.tree.terms[term].around.term) {
            Box& around = termBoxes_[term];
            around = boxAround(mark.outline, around.size.x > 0 ? std::optional(around) : std::nullopt);
        }
        if (mark.value >= 0) {
            pieces_.push_back({mark.ink, {}, mark.value, mark.style, boxAround(mark.outline)});
            if (setting.isWritten) signs_.push_back(pieces_.back());
            continue;
        }
        if (setting.isWritten) signs_.push_back({mark.ink, drawingOf({&mark.outline, 1})});
        auto same = std::ranges::find_if(byInk, [&](const auto& each) { return each.first == mark.ink; });
        if (same == byInk.end()) same = byInk.insert(same, {mark.ink, {}});
        same->second.push_back(std::move(mark.outline));
    }
    for (const auto& [ink, outlines] : byInk) pieces_.push_back({ink, drawingOf(outlines)});

    hash_ = fonts.forMath().data().hash;
    for (const Piece& piece : pieces_) {
        hash_ = hash_.then(piece.drawing.layout.hash).then(bytesOf(&piece.slot, 1));
    }
    for (const FormulaTerm& term : formula.terms) {
        hash_ = hash_.then(hashNumbers(term.showing.period.from, term.showing.period.to));
    }
}

bool FormulaPicture::changesWithTime() const {
    const auto changes = [](const FormulaTerm& term) {
        return (term.color && term.color->usesTime()) || term.highlight.usesTime() || opacityChanges(term.showing);
    };
    return std::ranges::any_of(formula_.values, &AnimatedNumber::usesTime) ||
           std::ranges::any_of(formula_.terms, changes);
}

void FormulaPicture::draw(const Canvas& canvas, glm::vec2 origin, double time, const Color& color,
                          double written) const {
    for (size_t index = 0; index < termBoxes_.size(); ++index) {
        const FormulaTerm& term = formula_.terms[index];
        const Box& box = termBoxes_[index];
        if (box.size.x <= 0) continue;
        const float strength = term.highlight.at({time}) * opacityOf(static_cast<int>(index), time) * eased(written);
        canvas.faded(0.25f * strength)
            .fill(Box{origin + box.origin, box.size}.grown(0.13f * em_), term.accent, 0.18f * em_);
    }

    const bool isWriting = written < 1;
    const std::vector<Piece>& pieces = isWriting ? signs_ : pieces_;
    const double together = 2 + static_cast<double>(pieces.size()) / 8;  // So many signs are fading in at once.
    double lead = written * (static_cast<double>(pieces.size()) - 1 + together);
    for (const Piece& piece : pieces) {
        const float opacity = opacityOf(piece.ink.term, time) * (isWriting ? eased(lead-- / together) : 1);
        if (opacity <= 0) continue;
        const auto paint = [&](const Drawing& drawing) {
            canvas.faded(opacity).text(drawing.layout, origin + drawing.origin, colorOf(piece.ink, time, color));
        };
        piece.value < 0 ? paint(piece.drawing) : paint(drawingOfNumber(piece, time));
    }
}

Drawing FormulaPicture::drawingOf(std::span<const Outline> outlines) const {
    // Hairlines made for print would not survive a video's encoder.
    constexpr float spreadInEms = 0.007f;
    return layOutDrawing(outlines, spreadInEms * em_, fonts_.forMath());
}

Drawing FormulaPicture::drawingOfNumber(const Piece& piece, double time) const {
    const std::string text =
        numberAsShown(formula_.values[piece.value].exact({time}), formula_.tree.values[piece.value].decimals);
    MathBox box = layOutMath({.type = MathNode::Type::Words, .text = toCodePoints(text)}, piece.style, {}, fonts_);
    const float em = std::min(em_, piece.slot.size.x / box.width);  // One that outgrows its room shrinks.
    std::vector<Outline> outlines;
    for (MathMark& mark : box.marks) {
        mark.outline.transform({em, -em}, piece.slot.end() - glm::vec2(box.width * em, 0));
        outlines.push_back(std::move(mark.outline));
    }
    return drawingOf(outlines);
}

Color FormulaPicture::colorOf(const MathInk& ink, double time, const Color& base) const {
    if (ink.color || ink.term < 0) return ink.color.value_or(base);
    const FormulaTerm& term = formula_.terms[ink.term];
    return term.color ? term.color->at({time}) : colorOf(formula_.tree.terms[ink.term].around, time, base);
}

float FormulaPicture::opacityOf(int term, double time) const {
    float opacity = 1;
    for (; term >= 0 && opacity > 0; term = formula_.tree.terms[term].around.term) {
        opacity *= opacityAt(formula_.terms[term].showing, time);
    }
    return opacity;
}

}  // namespace wavereel
