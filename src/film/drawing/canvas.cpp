#include "film/drawing/canvas.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "film/loading/frame_span.hpp"

namespace wavereel {
namespace {

/// Shapes are this image, tinted and stretched.
const std::shared_ptr<const Image>& whitePixel() {
    static const std::shared_ptr<const Image> pixel = [] {
        auto image = std::make_shared<Image>(Size{1, 1});
        std::ranges::fill(image->rgba, 255);
        return image;
    }();
    return pixel;
}

}  // namespace

glm::vec2 Box::crossing(glm::vec2 from, glm::vec2 to) const {
    glm::vec2 inside(0, 1);
    for (int axis = 0; axis < 2; ++axis) {
        const float step = to[axis] - from[axis];
        if (step == 0) {
            if (from[axis] < origin[axis] || from[axis] > end()[axis]) return {1, 0};
            continue;
        }
        const float near = (origin[axis] - from[axis]) / step;
        const float far = (end()[axis] - from[axis]) / step;
        inside = {std::max(inside.x, std::min(near, far)), std::min(inside.y, std::max(near, far))};
    }
    return inside;
}

float Box::sharedArea(const Box& other) const {
    const glm::vec2 shared = glm::max(glm::min(end(), other.end()) - glm::max(origin, other.origin), 0.0f);
    return shared.x * shared.y;
}

Hash Box::hash() const {
    return hashNumbers(origin.x, origin.y, size.x, size.y);
}

Box Box::place(glm::vec2 inner, Anchor anchor) const {
    const glm::ivec2 cell(columnOf(anchor), rowOf(anchor));
    return {glm::round(origin + 0.5f * glm::vec2(cell) * (size - inner)), inner};
}

float look::unitOf(Size frame) {
    return static_cast<float>(std::min(frame.width, frame.height)) / 720;
}

float eased(double progress) {
    return glm::smoothstep(0.0f, 1.0f, static_cast<float>(std::clamp(progress, 0.0, 1.0)));
}

float presenceAt(const Showing& showing, double time) {
    const Period& period = showing.period;
    if (!period.contains(time)) return 0;
    const double fade = std::min(showing.fade, (period.to - period.from) / 2);
    return fade > 0 ? eased(std::min(time - period.from, period.to - time) / fade) : 1;
}

float opacityAt(const Showing& showing, double time) {
    const float presence = presenceAt(showing, time);
    return presence > 0 ? presence * showing.opacity.at({time}) : 0;
}

bool opacityChanges(const Showing& showing) {
    return std::isfinite(showing.period.from) || std::isfinite(showing.period.to) || showing.opacity.usesTime();
}

Canvas::Canvas(std::vector<Sprite>& sprites, Size frame, const Typesetter& typesetter)
    : sprites_(&sprites), typesetter_(&typesetter), frame_(boxOf(frame)) {}

Canvas Canvas::faded(float opacity) const {
    Canvas result = *this;
    result.opacity_ *= opacity;
    return result;
}

void Canvas::fill(const Box& box, const Color& color, float radius) const {
    add({.image = whitePixel(), .origin = box.origin, .size = box.size, .tint = color, .cornerRadius = radius});
}

void Canvas::card(const Box& box, float unit) const {
    const float radius = 10 * unit;
    const float rim = std::ceil(unit);
    fill(box.grown(rim), {0.5f, 0.55f, 0.65f, 0.4f}, radius + rim);
    fill(box, {glm::vec3(look::plate), 0.97f}, radius);
}

void Canvas::dot(glm::vec2 center, float diameter, const Color& color) const {
    fill(Box{center}.grown(diameter / 2), color, diameter / 2);
}

void Canvas::line(glm::vec2 from, glm::vec2 to, float width, const Color& color) const {
    const glm::vec2 size(glm::distance(from, to), width);
    add({.image = whitePixel(),
         .origin = 0.5f * (from + to - size),
         .size = size,
         .tint = color,
         .rotation = std::atan2(to.y - from.y, to.x - from.x)});
}

void Canvas::stroke(const Stroke& stroke, glm::vec2 origin, const Color& color) const {
    if (!stroke.image) return;
    add({.image = stroke.image,
         .origin = origin + stroke.origin,
         .size = boxOf(stroke.image->size).size,
         .tint = color});
}

void Canvas::text(const TextLayout& layout, glm::vec2 origin, const Color& tint) const {
    if (layout.events.empty() || opacity_ <= 0) return;
    const std::shared_ptr<const Image> drawn = typesetter_->draw(layout);
    add({.image = drawn,
         .origin = origin - static_cast<float>(layout.margin),
         .size = boxOf(drawn->size).size,
         .tint = tint});
}

void Canvas::image(std::shared_ptr<const Image> image, const Box& box, float radius) const {
    add({.image = std::move(image), .origin = box.origin, .size = box.size, .cornerRadius = radius});
}

void Canvas::magnify(const Magnification& lens, std::shared_ptr<const Image> glyphs, const Box& box) const {
    add({.image = std::move(glyphs),
         .origin = box.origin,
         .size = box.size,
         .magnification = std::make_shared<const Magnification>(lens)});
}

void Canvas::add(Sprite sprite) const {
    sprite.tint.a *= opacity_;
    sprite.cornerRadius = std::min({sprite.cornerRadius, sprite.size.x / 2, sprite.size.y / 2});
    if (sprite.tint.a > 0 && sprite.size.x > 0 && sprite.size.y > 0) sprites_->push_back(std::move(sprite));
}

Chip::Chip(TextBlock block, const Color& plate, glm::vec2 room, const Typesetter& typesetter) : plate_(plate) {
    constexpr glm::vec2 paddingInEms(0.55f, 0.22f);
    block.shadow = plate.a < 0.25f;
    layout_ = layOutToFit(block, room - 2.0f * paddingInEms * block.size, typesetter);
    padding_ = glm::round(paddingInEms * block.size);
}

Hash Chip::hash() const {
    return layout_.hash.then(hashNumbers(plate_.r, plate_.g, plate_.b, plate_.a, padding_.x, padding_.y));
}

void Chip::draw(const Canvas& canvas, glm::vec2 origin) const {
    if (layout_.events.empty()) return;
    canvas.fill({origin, size()}, plate_, 0.6f * padding_.x);
    canvas.text(layout_, origin + padding_);
}

TextLayout layOutToFit(TextBlock& block, glm::vec2 room, const Typesetter& typesetter) {
    block.maxWidth = std::max(room.x, 1.0f);
    TextLayout layout = typesetter.layOut(block);
    while ((layout.size.y > room.y || layout.size.x > std::ceil(block.maxWidth)) && block.size > 1) {
        block.size *= 0.9f;
        layout = typesetter.layOut(block);
    }
    return layout;
}

}  // namespace wavereel
