#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "film/drawing/shown_number.hpp"
#include "film/drawing/widget.hpp"

namespace wavereel {
namespace {

/// A card with a name at its left and a number at its right, and for a slider a bar below them.
class ValueWidget final : public Widget {
public:
    ValueWidget(const ValueOverlay& overlay, const WidgetSetting& setting)
        : overlay_(overlay),
          typesetter_(setting.typesetter),
          unit_(setting.unit),
          column_(columnOf(setting.anchor)),
          padding_(glm::round(glm::vec2(18, 10) * unit_)) {
        TextBlock name{.spans = {{overlay.text}}, .size = textSize(), .align = TextAlign::Left};
        name_ = layOutToFit(name, setting.room.size * glm::vec2(0.4f, 0.5f), typesetter_);
        hash_ = name_.hash.then(layOutNumber("−0123456789.").hash);

        // The card keeps its width while the number changes, unless that outgrows this.
        width_ = widthWith(layOutNumber(numberAsShown(-88, overlay.decimals)));
        if (!overlay.range) return;
        for (const float end : {overlay.range->x, overlay.range->y}) {
            width_ = std::max(
                {width_, std::round(300 * unit_), widthWith(layOutNumber(numberAsShown(end, overlay.decimals)))});
        }
    }

    glm::vec2 size() const override {
        return {width_,
                static_cast<float>(name_.size.y) + 2 * padding_.y + (overlay_.range ? std::round(28 * unit_) : 0)};
    }

    Hash hash() const override { return hash_; }
    bool changesWithTime() const override { return overlay_.value.usesTime(); }

    void draw(const Canvas& canvas, glm::vec2 origin, const Moment& moment) const override {
        const double value = overlay_.value.exact({moment.time});
        const TextLayout number = layOutNumber(numberAsShown(value, overlay_.decimals));
        const float outgrown = std::max(0.0f, widthWith(number) - width_);
        const Box card{origin - glm::vec2(std::round(outgrown * static_cast<float>(column_) / 2), 0),
                       size() + glm::vec2(outgrown, 0)};
        canvas.card(card, unit_);
        canvas.text(name_, card.origin + padding_);
        canvas.text(number,
                    {card.end().x - padding_.x - static_cast<float>(number.size.x), card.origin.y + padding_.y});
        if (overlay_.range)
            drawBar(canvas, card, (value - overlay_.range->x) / (overlay_.range->y - overlay_.range->x));
    }

private:
    float textSize() const { return 24 * unit_; }

    TextLayout layOutNumber(const std::string& number) const {
        return typesetter_.layOut({.spans = {{number + overlay_.unit, overlay_.accent}}, .size = textSize()});
    }

    float widthWith(const TextLayout& number) const {
        const float between = name_.events.empty() ? 0 : std::round(10 * unit_);
        return static_cast<float>(name_.size.x + number.size.x) + between + 2 * padding_.x;
    }

    void drawBar(const Canvas& canvas, const Box& card, double position) const {
        const float knob = 18 * unit_;
        const float thickness = std::ceil(5 * unit_);
        const Box track{
            {card.origin.x + padding_.x, std::round(card.end().y - padding_.y - 12 * unit_ - thickness / 2)},
            {card.size.x - 2 * padding_.x, thickness}};
        const float filled = knob / 2 + (track.size.x - knob) * static_cast<float>(std::clamp(position, 0.0, 1.0));
        canvas.fill(track, {1, 1, 1, 0.22f}, thickness / 2);
        canvas.fill({track.origin, {filled, thickness}}, overlay_.accent, thickness / 2);
        canvas.dot({track.origin.x + filled, track.center().y}, knob, Color(1));
    }

    ValueOverlay overlay_;
    const Typesetter& typesetter_;
    float unit_;
    int column_;
    glm::vec2 padding_;
    TextLayout name_;
    Hash hash_;
    float width_ = 0;
};

}  // namespace

std::unique_ptr<Widget> makeWidget(const ValueOverlay& value, const WidgetSetting& setting) {
    return std::make_unique<ValueWidget>(value, setting);
}

}  // namespace wavereel
