#include <algorithm>
#include <cmath>
#include <deque>

#include <glm/common.hpp>

#include "film/drawing/widget.hpp"
#include "film/loading/frame_span.hpp"
#include "film/mathematics/formula_picture.hpp"
#include "film/mathematics/plot_curves.hpp"
#include "film/mathematics/ticks.hpp"

namespace wavereel {
namespace {

/// A `PlotLabel` or a tick's number, laid out.
struct PlotText {
    TextLayout text;
    std::optional<FormulaPicture> formula;
    Color color{1};
    glm::vec2 origin{0};  ///< From the card's top left.

    glm::vec2 size() const { return formula ? formula->size() : glm::vec2(text.size); }

    void draw(const Canvas& canvas, glm::vec2 cardOrigin, double time) const {
        const glm::vec2 place = cardOrigin + glm::round(origin);
        formula ? formula->draw(canvas, place, time, color) : canvas.text(text, place);
    }
};

/// From the top: the title, the legend, the name of y, the curves' area with its ticks, and the name of x.
class PlotWidget final : public Widget {
public:
    PlotWidget(const PlotOverlay& overlay, const WidgetSetting& setting)
        : overlay_(overlay),
          typesetter_(setting.typesetter),
          unit_(std::min({setting.unit, setting.room.size.x / 280, setting.room.size.y / 280})),
          padding_(std::round(16 * unit_)),
          gap_(std::round(8 * unit_)),
          area_{overlay.x, overlay.y ? *overlay.y : rangeThatHolds(overlay)} {
        for (size_t index = 0; index < overlay_.curves.size(); ++index) curves_.emplace_back(overlay_, index, unit_);
        const float wanted = setting.widthOf(overlay.width);
        const glm::vec2 room(std::min(std::max(wanted, 160 * unit_), setting.room.size.x), setting.room.size.y);
        size_ = glm::vec2(padding_);
        layOutHeading(room - 2 * padding_);
        layOutAxes(room - padding_);
        size_ = glm::ceil(size_ + padding_);
    }

    glm::vec2 size() const override { return size_; }

    Hash hash() const override {
        Hash hash = hashNumbers(area_.y.x, area_.y.y, area_.size.x, area_.size.y, areaOrigin_.x, areaOrigin_.y, unit_);
        for (const PlotText& text : texts_) hash = hash.then(text.formula ? text.formula->hash() : text.text.hash);
        for (const CurvePainter& curve : curves_) hash = hash.then(curve.hash());
        return hash;
    }

    bool changesWithTime() const override {
        const auto changes = [](const PlotText& text) { return text.formula && text.formula->changesWithTime(); };
        return std::ranges::any_of(curves_, &CurvePainter::changesWithTime) || std::ranges::any_of(texts_, changes);
    }

    void draw(const Canvas& canvas, glm::vec2 origin, const Moment& moment) const override {
        if (overlay_.card) canvas.card({origin, size_}, unit_);
        drawAxes(canvas, origin + areaOrigin_);
        for (size_t index = 0; index < texts_.size(); ++index) {
            const PlotText& text = texts_[index];
            const CurvePainter* named = index < legend_.size() ? legend_[index] : nullptr;
            text.draw(canvas.faded(named ? opacityAt(named->curve().showing, moment.time) : 1), origin, moment.time);
            if (!named) continue;
            const glm::vec2 left = text.origin + glm::vec2(-gap_ - sampleLength(), text.size().y / 2);
            named->drawSample(canvas, origin + left, sampleLength(), moment.time);
        }
        for (const CurvePainter& curve : curves_) curve.drawLine(canvas, origin + areaOrigin_, area_, moment.time);
        for (const CurvePainter& curve : curves_) curve.drawMarkers(canvas, origin + areaOrigin_, area_, moment.time);
    }

private:
    float sampleLength() const { return 22 * unit_; }
    float tickLength() const { return std::round(5 * unit_); }
    float numberSize() const { return 16 * unit_; }

    PlotText layOut(const PlotLabel& label, float size, glm::vec2 room, const Color& color = Color(1)) const {
        PlotText made{.color = color};
        if (label.formula) {
            // The letters of formulas are smaller in their ems.
            const FormulaPicture::Setting setting{1.2f * size, room, MathStyle::Text, overlay_.expected};
            made.formula.emplace(*label.formula, setting, typesetter_.fonts());
        } else if (!label.text.empty()) {
            TextBlock block{
                .spans = {{label.text, color}}, .size = size, .align = TextAlign::Left, .shadow = !overlay_.card};
            made.text = layOutToFit(block, room, typesetter_);
        }
        return made;
    }

    /// Adds a text, and grows the card around it.
    void place(PlotText text, glm::vec2 origin) {
        text.origin = origin;
        size_ = glm::max(size_, origin + text.size());
        texts_.push_back(std::move(text));
    }

    void layOutHeading(glm::vec2 room) {
        PlotText title = layOut(overlay_.title, 22 * unit_, room * glm::vec2(1, 0.15f));
        const float lead = sampleLength() + gap_;
        const auto named =
            std::ranges::count_if(overlay_.curves, [](const auto& each) { return !each.label.isEmpty(); });
        const glm::vec2 entryRoom(room.x - lead, 0.3f * room.y / std::max(static_cast<float>(named), 2.0f));

        std::vector<PlotText> line;
        float top = padding_ + (overlay_.title.isEmpty() ? 0 : title.size().y + gap_ / 2);
        float x = 0;
        const auto endLine = [&] {
            float height = 0;
            for (const PlotText& entry : line) height = std::max(height, entry.size().y);
            for (PlotText& entry : line) {
                const glm::vec2 origin(padding_ + entry.origin.x, top + (height - entry.size().y) / 2);
                place(std::move(entry), origin);
            }
            top += height;
            x = 0;
            line.clear();
        };
        for (const CurvePainter& curve : curves_) {
            if (curve.curve().label.isEmpty()) continue;
            PlotText entry = layOut(curve.curve().label, 18 * unit_, entryRoom);
            if (x + lead + entry.size().x > room.x) endLine();
            entry.origin.x = x + lead;
            x += lead + entry.size().x + 2.5f * gap_;
            line.push_back(std::move(entry));
            legend_.push_back(&curve);
        }
        endLine();
        place(std::move(title), glm::vec2(padding_));
    }

    PlotText layOutNumber(const Tick& tick) const {
        return layOut({tick.text}, numberSize(), glm::vec2(1e6f), look::mutedText);
    }

    /// `end` is the furthest that anything may reach.
    void layOutAxes(glm::vec2 end) {
        const glm::vec2 nameRoom = (end - padding_) * glm::vec2(0.8f, 0.1f);
        PlotText xName = layOut(overlay_.xLabel, 19 * unit_, nameRoom);
        PlotText yName = layOut(overlay_.yLabel, 19 * unit_, nameRoom);
        const bool xNameIsBeside = xName.size().x < 40 * unit_;
        const float numberHeight = 1.3f * numberSize();
        const float yNameTop = size_.y + (size_.y > padding_ ? gap_ / 2 : 0);
        const float top = std::round(yNameTop + yName.size().y + numberHeight / 2);
        const float below = tickLength() + numberHeight + (xNameIsBeside ? 0 : xName.size().y);
        const glm::dvec2 spans(area_.x.y - area_.x.x, area_.y.y - area_.y.x);
        const float aspect = overlay_.equalScale ? static_cast<float>(spans.x / spans.y) : overlay_.aspect;
        const auto sizeWithin = [&](float width) {
            const float height = std::min(width / aspect, end.y - top - below);
            return glm::max(glm::floor(glm::vec2(overlay_.equalScale ? height * aspect : width, height)), 1.0f);
        };

        // The ticks' numbers take room from the area, so their steps are chosen for about the size that it will have.
        const glm::vec2 about = sizeWithin(end.x - padding_ - 50 * unit_);
        yTicks_ = ticksIn(area_.y, spans.y * std::min(1.6f * numberHeight / about.y, 1.0f));
        float left = 0;
        for (const Tick& tick : yTicks_) left = std::max(left, layOutNumber(tick).size().x + tickLength() + gap_ / 2);
        float widest = 0;
        for (float spacing = 64 * unit_; widest == 0 || spacing < about.x; spacing *= 1.5f) {
            xTicks_ = ticksIn(area_.x, spans.x * std::min(spacing / about.x, 1.0f));
            widest = 1;
            for (const Tick& tick : xTicks_) widest = std::max(widest, layOutNumber(tick).size().x);
            if (widest + 2 * gap_ <= spacing) break;
        }

        areaOrigin_ = {std::round(padding_ + std::max(left, widest / 2)), top};
        const float right = std::max(widest / 2, xNameIsBeside && xName.size().x > 0 ? gap_ + xName.size().x : 0);
        area_.size = sizeWithin(end.x - areaOrigin_.x - right);
        const glm::vec2 corner = areaOrigin_ + area_.size;
        size_ = glm::max(size_, corner + glm::vec2(right, below));
        placeNumbers();

        const glm::vec2 crossing = areaOrigin_ + area_.crossing();
        const glm::vec2 xSize = xName.size();
        const float xNameTop = std::min(crossing.y - xSize.y / 2, corner.y - 0.7f * xSize.y);
        place(std::move(xName), xNameIsBeside ? glm::vec2(corner.x + gap_, xNameTop)
                                              : glm::vec2(std::max(corner.x - (area_.size.x + xSize.x) / 2, padding_),
                                                          corner.y + below - xSize.y));
        const float yNameLeft = std::min(crossing.x - yName.size().x / 2, size_.x - yName.size().x);
        place(std::move(yName), {std::max(yNameLeft, padding_), yNameTop});
    }

    void placeNumbers() {
        for (const Tick& tick : xTicks_) {
            PlotText number = layOutNumber(tick);
            const glm::vec2 place(area_.pixelOf({tick.value, 0}).x - number.size().x / 2, area_.size.y + tickLength());
            number.origin = areaOrigin_ + place;
            texts_.push_back(std::move(number));
        }
        for (const Tick& tick : yTicks_) {
            PlotText number = layOutNumber(tick);
            const glm::vec2 place(-tickLength() - gap_ / 2, area_.pixelOf({0, tick.value}).y);
            number.origin = areaOrigin_ + place - number.size() * glm::vec2(1, 0.5f);
            texts_.push_back(std::move(number));
        }
    }

    void drawAxes(const Canvas& canvas, glm::vec2 origin) const {
        const Color axisColor = look::mutedText;
        const glm::vec2 crossing = area_.crossing();
        // A line across `axis` at `place`, on whole pixels, from `from` to `to` along the other.
        const auto rule = [&](int axis, double place, float from, float to, float width, const Color& color) {
            Box box;
            box.size[axis] = std::max(1.0f, std::round(width));
            box.origin[axis] = std::round(static_cast<float>(place) - box.size[axis] / 2);
            box.origin[1 - axis] = std::round(from);
            box.size[1 - axis] = std::round(to - from);
            canvas.fill({origin + box.origin, box.size}, color);
        };
        for (const int axis : {0, 1}) {
            const int other = 1 - axis;
            for (const Tick& tick : axis == 0 ? xTicks_ : yTicks_) {
                const double place = area_.pixelOf(glm::dvec2(tick.value))[axis];
                if (overlay_.grid) rule(axis, place, 0, area_.size[other], unit_, {0.6f, 0.7f, 0.9f, 0.16f});
                const float half = 0.8f * tickLength();
                rule(axis, place, crossing[other] - half, crossing[other] + half, 1.4f * unit_, axisColor);
            }
        }
        for (const int axis : {0, 1}) rule(axis, crossing[axis], 0, area_.size[1 - axis], 1.4f * unit_, axisColor);
    }

    PlotOverlay overlay_;
    const Typesetter& typesetter_;
    float unit_;
    float padding_;
    float gap_;
    PlotArea area_;
    glm::vec2 areaOrigin_{0};
    glm::vec2 size_{0};
    std::deque<CurvePainter> curves_;
    std::vector<Tick> xTicks_;
    std::vector<Tick> yTicks_;
    std::vector<PlotText> texts_;
    std::vector<const CurvePainter*> legend_;  ///< The curves that the first of those name.
};

}  // namespace

std::unique_ptr<Widget> makeWidget(const PlotOverlay& plot, const WidgetSetting& setting) {
    return std::make_unique<PlotWidget>(plot, setting);
}

}  // namespace wavereel
