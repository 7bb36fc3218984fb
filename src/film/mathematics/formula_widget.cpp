#include <glm/common.hpp>

#include "film/drawing/widget.hpp"
#include "film/loading/frame_span.hpp"
#include "film/mathematics/formula_picture.hpp"

namespace wavereel {
namespace {

class FormulaWidget final : public Widget {
public:
    FormulaWidget(const FormulaOverlay& overlay, const WidgetSetting& setting)
        : overlay_(overlay),
          unit_(setting.unit),
          padding_(glm::round(glm::min(glm::vec2(22, 14) * unit_, 0.1f * setting.room.size))),
          picture_(overlay_,
                   {.size = 38 * unit_,
                    .room = setting.room.size - 2.0f * padding_,
                    .expected = overlay.expected,
                    .isWritten = overlay.draw > 0},
                   setting.typesetter.fonts()) {}

    glm::vec2 size() const override { return picture_.size() + 2.0f * padding_; }

    Hash hash() const override {
        return picture_.hash().then(hashNumbers(overlay_.draw > 0 ? overlay_.expected.from : 0));
    }

    bool changesWithTime() const override { return overlay_.draw > 0 || picture_.changesWithTime(); }

    void draw(const Canvas& canvas, glm::vec2 origin, const Moment& moment) const override {
        if (overlay_.card) canvas.card({origin, size()}, unit_);
        const double written = overlay_.draw > 0 ? (moment.time - overlay_.expected.from) / overlay_.draw : 1;
        picture_.draw(canvas, origin + padding_, moment.time, overlay_.color, written);
    }

private:
    FormulaOverlay overlay_;
    float unit_;
    glm::vec2 padding_;
    FormulaPicture picture_;
};

}  // namespace

std::unique_ptr<Widget> makeWidget(const FormulaOverlay& formula, const WidgetSetting& setting) {
    return std::make_unique<FormulaWidget>(formula, setting);
}

}  // namespace wavereel
