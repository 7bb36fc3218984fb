#include <array>

#include <glm/common.hpp>

#include "film/marks/pointing.hpp"

namespace wavereel {
namespace {

class LabelWidget final : public Widget {
public:
    LabelWidget(const LabelOverlay& label, const WidgetSetting& setting)
        : label_(label),
          unit_(setting.unit),
          chip_({.spans = {{label.text, label.color}}, .size = 24 * unit_}, look::plate,
                setting.room.size * glm::vec2(0.45f, 1), setting.typesetter) {}

    glm::vec2 size() const override { return label_.follows() ? glm::vec2(0) : chip_.size(); }
    Hash hash() const override { return chip_.hash(); }
    bool changesWithTime() const override { return label_.follows(); }

    void draw(const Canvas& canvas, glm::vec2 origin, const Moment& moment) const override {
        if (!label_.follows()) return chip_.draw(canvas, origin);
        if (const std::optional<Sighting> seen = sightingOf(label_.target, moment, unit_))
            drawPointer(canvas.faded(seen->opacity), seen->pixel, seen->view, moment);
    }

private:
    void drawPointer(const Canvas& canvas, glm::vec2 target, const Box& view, const Moment& moment) const {
        const glm::vec2 half = 0.5f * chip_.size();
        const glm::vec2 offset =
            moment.offset != glm::vec2(0) ? moment.offset : glm::vec2(60 * unit_, -70 * unit_ - half.y);
        const Box room = view.grown(-look::gap * unit_);
        const glm::vec2 center = glm::max(glm::min(target + offset, room.end() - half), room.origin + half);
        const Box box = moment.keepClear({center - half, chip_.size()}, target, view);
        const std::array path{target, glm::mix(target, box.center(), box.crossing(target, box.center()).x)};
        drawLeader(canvas, path, moment.presence, label_.accent, unit_);
        chip_.draw(canvas, box.origin);
    }

    LabelOverlay label_;
    float unit_;
    Chip chip_;
};

}  // namespace

std::unique_ptr<Widget> makeWidget(const LabelOverlay& label, const WidgetSetting& setting) {
    return std::make_unique<LabelWidget>(label, setting);
}

}  // namespace wavereel
