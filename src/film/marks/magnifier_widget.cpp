#include <algorithm>
#include <cmath>

#include "film/marks/pointing.hpp"

namespace wavereel {
namespace {

/// A magnifier's glyphs at one size, each in a box as large as the others'.
struct GlyphRow {
    glm::ivec2 box{0};
    std::vector<TextLayout> layouts;
};

GlyphRow layOutGlyphRow(float size, const Typesetter& typesetter) {
    GlyphRow row{.box = glm::ivec2(0, std::ceil(0.95f * size))};
    for (const char glyph : Magnification::glyphs) {
        row.layouts.push_back(
            typesetter.layOut({.spans = {{std::string(1, glyph), Color(1), Typeface::Code}}, .size = size}));
        row.box.x = std::max(row.box.x, row.layouts.back().size.x);
    }
    return row;
}

void copyGlyphRow(const GlyphRow& row, int top, const Typesetter& typesetter, Image& strip) {
    for (int index = 0; index < std::ssize(row.layouts); ++index) {
        const std::shared_ptr<const Image> glyph = typesetter.draw(row.layouts[index]);
        const glm::ivec2 corner = (glm::ivec2(glyph->size.width, glyph->size.height) - row.box) / 2;
        const Region part = clipped({corner.x, corner.y, row.box.x, row.box.y}, glyph->size);
        for (int y = part.y; y < part.y + part.height; ++y) {
            std::copy_n(glyph->at(part.x, y), 4 * part.width,
                        strip.at(index * row.box.x + part.x - corner.x, top + y - corner.y));
        }
    }
}

class MagnifierWidget final : public Widget {
public:
    MagnifierWidget(const MagnifierOverlay& magnifier, const WidgetSetting& setting)
        : magnifier_(magnifier), unit_(setting.unit), typesetter_(setting.typesetter) {
        const bool hasValues = magnifier.values != PixelValues::None;
        const float footerPart = hasValues ? 0.13f : 0;
        padding_ = std::ceil(6 * unit_);
        const glm::vec2 room = setting.room.size - 2 * padding_;
        const float widest = std::min({340 * unit_, room.x, room.y / (1 + footerPart)});
        const float cell = std::max(std::floor(widest / static_cast<float>(magnifier.pixels)), 1.0f);
        const float side = cell * static_cast<float>(magnifier.pixels);
        inner_ = {side, side + std::round(footerPart * side)};

        // The sizes are those at which a monospaced glyph is a whole number of pixels wide.
        const auto sizeFor = [](float advance) { return std::max(std::floor(advance), 1.0f) / 0.61f; };
        const float small = sizeFor(0.17f * cell);
        if (hasValues && small >= std::max(8.0f, 8 * look::unitOf(setting.frame)))
            small_ = layOutGlyphRow(small, typesetter_);
        if (hasValues) large_ = layOutGlyphRow(sizeFor(0.042f * side), typesetter_);
        strip_ = makeStrip();
    }

    glm::vec2 size() const override { return inner_ + 2 * padding_; }
    bool changesWithTime() const override { return true; }

    Hash hash() const override {
        Hash hash;
        for (const TextLayout& layout : large_.layouts) hash = hash.then(layout.hash);
        return hash;
    }

    void draw(const Canvas& canvas, glm::vec2 origin, const Moment& moment) const override {
        const std::optional<Sighting> seen = magnifier_.target.isGiven()
                                                 ? sightingOf({magnifier_.target, magnifier_.view}, moment, unit_)
                                                 : atPosition(canvas.frame(), moment);
        if (seen) drawAround(canvas.faded(seen->opacity), glm::floor(seen->pixel), {glm::round(origin), size()});
    }

private:
    /// Nothing while its view does not show.
    std::optional<Sighting> atPosition(const Box& frame, const Moment& moment) const {
        Sighting seen{.view = frame};
        if (magnifier_.view) {
            const auto view = std::ranges::find(moment.views, *magnifier_.view, &ShownView::index);
            if (view == moment.views.end()) return std::nullopt;
            seen = {.view = view->box, .opacity = view->opacity};
        }
        const glm::vec2 part = magnifier_.position ? magnifier_.position->at({moment.time}) : glm::vec2(0.5f);
        seen.pixel = glm::min(seen.view.origin + part * seen.view.size, seen.view.end() - 1.0f);
        return seen;
    }

    void drawAround(const Canvas& canvas, glm::ivec2 pixel, const Box& card) const {
        const glm::ivec2 corner = pixel - magnifier_.pixels / 2;
        const Box source{corner, glm::vec2(static_cast<float>(magnifier_.pixels))};
        const float line = std::max(std::round(2 * unit_), 1.0f);
        const float rule = std::max(std::round(unit_), 1.0f);
        constexpr Color rim(glm::vec3(look::plate), 0.7f);

        const glm::vec2 from = source.center();
        const glm::vec2 start = glm::mix(from, card.center(), source.grown(line).crossing(from, card.center()).y);
        const glm::vec2 end = glm::mix(from, card.center(), card.crossing(from, card.center()).x);
        canvas.line(start, end, line + 2 * rule, rim);
        drawFrame(canvas, source, line + rule, rim);
        canvas.line(start, end, line, magnifier_.accent);
        drawFrame(canvas, source, line, magnifier_.accent);

        canvas.card(card, unit_);
        const Magnification lens{.source = corner,
                                 .pixels = magnifier_.pixels,
                                 .values = magnifier_.values,
                                 .smallGlyph = small_.box,
                                 .largeGlyph = large_.box,
                                 .rule = static_cast<int>(rule),
                                 .accent = magnifier_.accent};
        canvas.magnify(lens, strip_, {card.origin + padding_, inner_});
    }

    /// Just outside a box.
    static void drawFrame(const Canvas& canvas, const Box& box, float width, const Color& color) {
        const Box outer = box.grown(width);
        for (const float y : {outer.origin.y, box.end().y})
            canvas.fill({{outer.origin.x, y}, {outer.size.x, width}}, color);
        for (const float x : {outer.origin.x, box.end().x})
            canvas.fill({{x, box.origin.y}, {width, box.size.y}}, color);
    }

    std::shared_ptr<const Image> makeStrip() const {
        const int width = std::max({small_.box.x, large_.box.x, 1}) * static_cast<int>(Magnification::glyphs.size());
        auto strip = std::make_shared<Image>(Size{width, std::max(small_.box.y + large_.box.y, 1)});
        copyGlyphRow(small_, 0, typesetter_, *strip);
        copyGlyphRow(large_, small_.box.y, typesetter_, *strip);
        return strip;
    }

    MagnifierOverlay magnifier_;
    float unit_;
    const Typesetter& typesetter_;
    float padding_ = 0;
    glm::vec2 inner_{0};
    GlyphRow small_;
    GlyphRow large_;
    std::shared_ptr<const Image> strip_;
};

}  // namespace

std::unique_ptr<Widget> makeWidget(const MagnifierOverlay& magnifier, const WidgetSetting& setting) {
    return std::make_unique<MagnifierWidget>(magnifier, setting);
}

}  // namespace wavereel
