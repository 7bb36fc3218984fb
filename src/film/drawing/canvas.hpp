#pragma once

#include <memory>
#include <vector>

#include <glm/vec2.hpp>

#include "film/drawing/stroke.hpp"
#include "media/text/typesetter.hpp"
#include "render/frame_plan.hpp"
#include "scene/description/overlays.hpp"

namespace wavereel {

/// In pixels from a frame's top left.
struct Box {
    glm::vec2 origin{0};
    glm::vec2 size{0};

    glm::vec2 center() const { return origin + 0.5f * size; }
    glm::vec2 end() const { return origin + size; }
    Box grown(float by) const { return {origin - by, size + 2 * by}; }
    Box scaled(glm::vec2 by) const { return {by * origin, by * size}; }
    float area() const { return size.x * size.y; }
    float sharedArea(const Box& other) const;
    Hash hash() const;

    /// The part of the line from + s (to - from) that lies inside, as s from x to y; there is none if x >= y.
    glm::vec2 crossing(glm::vec2 from, glm::vec2 to) const;

    /// A box of that size on whole pixels, against the sides of this one that the anchor names.
    Box place(glm::vec2 inner, Anchor anchor) const;
};

inline Box boxOf(Size size) {
    return {{0, 0}, {size.width, size.height}};
}

/// 0 at the left, 1 in the middle and 2 at the right, as `TextAlign` counts.
inline int columnOf(Anchor anchor) {
    return static_cast<int>(anchor) % 3;
}

/// 0 at the top, 1 in the middle and 2 at the bottom.
inline int rowOf(Anchor anchor) {
    return static_cast<int>(anchor) / 3;
}

/// What everything over the picture shares, so that it looks of one piece. Lengths are in units.
namespace look {

constexpr float margin = 36;  ///< From the frame's edges.
constexpr float gap = 12;     ///< Between neighbours.
constexpr Color plate{0.055f, 0.067f, 0.094f, 0.88f};
constexpr Color mutedText{0.76f, 0.79f, 0.85f, 1};

/// Pixels to a unit: designs are made for a frame whose shorter side has 720.
float unitOf(Size frame);

}  // namespace look

/// 0 up to 0, 1 from 1 on, and smoothstep between.
float eased(double progress);

/// How far something has faded in at a time, from 0 to 1; its own `opacity` is not counted.
float presenceAt(const Showing& showing, double time);

/// The same with its `opacity`, and whether that ever changes.
float opacityAt(const Showing& showing, double time);
bool opacityChanges(const Showing& showing);

/// Adds shapes, text and images to a frame's sprites. It is a cheap handle: copies draw into the same frame.
class Canvas {
public:
    Canvas(std::vector<Sprite>& sprites, Size frame, const Typesetter& typesetter);

    const Box& frame() const { return frame_; }

    [[nodiscard]] Canvas faded(float opacity) const;

    void fill(const Box& box, const Color& color, float radius = 0) const;

    /// A dark plate with a faint rim, which sets it off from a dark picture too.
    void card(const Box& box, float unit) const;

    void dot(glm::vec2 center, float diameter, const Color& color) const;
    void line(glm::vec2 from, glm::vec2 to, float width, const Color& color) const;

    /// `origin` is where its lines have their (0, 0).
    void stroke(const Stroke& stroke, glm::vec2 origin, const Color& color) const;

    /// `origin` is the top left of the layout's box. The text is sharpest when that is a whole pixel.
    void text(const TextLayout& layout, glm::vec2 origin, const Color& tint = Color(1)) const;

    void image(std::shared_ptr<const Image> image, const Box& box, float radius = 0) const;

    void magnify(const Magnification& lens, std::shared_ptr<const Image> glyphs, const Box& box) const;

private:
    void add(Sprite sprite) const;

    std::vector<Sprite>* sprites_;
    const Typesetter* typesetter_;
    Box frame_;
    float opacity_ = 1;
};

/// Text on a rounded plate.
class Chip {
public:
    /// The text shrinks where it must to fit into `room`, plate and all. Throws as `layOutText` does.
    Chip(TextBlock block, const Color& plate, glm::vec2 room, const Typesetter& typesetter);

    glm::vec2 size() const { return glm::vec2(layout_.size) + 2.0f * padding_; }
    Hash hash() const;
    void draw(const Canvas& canvas, glm::vec2 origin) const;

private:
    TextLayout layout_;
    Color plate_;
    glm::vec2 padding_{0};
};

/// Wraps a block to `room.x`, and shrinks it until it is no taller than `room.y`. `block.size` is left at what fitted.
TextLayout layOutToFit(TextBlock& block, glm::vec2 room, const Typesetter& typesetter);

}  // namespace wavereel
