#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "film/drawing/widget.hpp"

namespace wavereel {
namespace {

/// A heading, a short rule and a subtitle. The rule grows and the text settles towards it as they fade in.
class TitleWidget final : public Widget {
public:
    TitleWidget(const TitleOverlay& title, const WidgetSetting& setting)
        : column_(columnOf(setting.anchor)),
          // In the middle it opens a film; elsewhere it heads a picture that should still be seen.
          unit_(setting.unit * (setting.anchor == Anchor::Center ? 1 : 0.66f)),
          accent_(title.accent),
          dim_(title.dim) {
        const auto align = static_cast<TextAlign>(column_);
        const glm::vec2 room = setting.room.size * glm::vec2(0.9f, 0.55f);
        TextBlock heading{.spans = {{title.text, title.color, Typeface::Bold}},
                          .size = 66 * unit_,
                          .align = align,
                          .lineHeight = 1.15f,
                          .shadow = true};
        heading_ = layOutToFit(heading, room, setting.typesetter);
        if (title.subtitle.empty()) return;
        TextBlock subtitle{.spans = {{title.subtitle, title.color * Color(1, 1, 1, 0.92f), Typeface::Regular}},
                           .size = 0.5f * heading.size,
                           .align = align,
                           .shadow = true};
        subtitle_ = layOutToFit(subtitle, room * glm::vec2(1, 0.6f), setting.typesetter);
    }

    glm::vec2 size() const override {
        const float below = subtitle_.events.empty() ? 0 : space() + static_cast<float>(subtitle_.size.y);
        return {std::max({heading_.size.x, subtitle_.size.x, static_cast<int>(rule().x)}),
                ruleTop() + rule().y + below};
    }

    Hash hash() const override { return heading_.hash.then(subtitle_.hash); }

    void draw(const Canvas& canvas, glm::vec2 origin, const Moment& moment) const override {
        const auto aligned = [&](float width, float top) {
            return origin + glm::vec2(std::round((size().x - width) * static_cast<float>(column_) / 2), top);
        };
        const float drift = 12 * unit_ * (1 - moment.presence);
        const glm::vec2 grown = rule() * glm::vec2(moment.presence, 1);
        // A deep blue, since black turns warm colours muddy.
        canvas.fill(canvas.frame(), {0.02f, 0.04f, 0.11f, dim_});
        canvas.text(heading_, aligned(heading_.size.x, -drift));
        canvas.fill({aligned(grown.x, ruleTop()), grown}, accent_, grown.y / 2);
        canvas.text(subtitle_, aligned(subtitle_.size.x, ruleTop() + rule().y + space() + drift));
    }

private:
    float space() const { return std::round(18 * unit_); }
    float ruleTop() const { return static_cast<float>(heading_.size.y) + space(); }
    glm::vec2 rule() const { return glm::ceil(glm::vec2(96, 5) * unit_); }

    int column_;
    float unit_;
    Color accent_;
    float dim_;
    TextLayout heading_;
    TextLayout subtitle_;
};

}  // namespace

std::unique_ptr<Widget> makeWidget(const TitleOverlay& title, const WidgetSetting& setting) {
    return std::make_unique<TitleWidget>(title, setting);
}

}  // namespace wavereel
