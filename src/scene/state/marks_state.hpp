#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "core/color.hpp"
#include "core/image.hpp"

// What is drawn into a view's finished picture, in its perspective. Points are in the world, and lengths in pixels.

namespace wavereel {

struct MarkPaint {
    Color color{1};     ///< sRGB, with straight alpha.
    float through = 0;  ///< How much of it shows behind a solid surface.
};

/// A line through some points, which is a loop if the last is the first.
struct MarkLine {
    std::vector<glm::vec3> points;
    MarkPaint paint;
    float width = 1;
    float rim = 0;   ///< The width of a dark edge, which sets it off from the picture.
    float head = 0;  ///< The length of an arrowhead at its end.
};

/// The triangles between a point and a line. Their edges are not smoothed, so lines should cover those.
struct MarkFan {
    glm::vec3 hub{0};
    std::vector<glm::vec3> points;
    MarkPaint paint;
};

/// An upright picture of text. It stands just past `point` as seen from `from`, and is hidden when `point` is.
struct MarkName {
    std::shared_ptr<const Image> image;  ///< As a sprite's.
    glm::vec3 point{0};
    glm::vec3 from{0};
    float gap = 0;     ///< Between the point and the text.
    float margin = 0;  ///< Of the image, around the text.
    float rim = 0;     ///< As a line's, inside that margin.
    MarkPaint paint;   ///< Of its colour, only the alpha counts.
};

/// They are drawn in this order.
struct Marks {
    std::vector<MarkFan> fans;
    std::vector<MarkLine> lines;
    std::vector<MarkName> names;
};

enum class PixelValues { None, Decimal, Bytes, Linear };

/// A square of the frame's pixels, enlarged to a sprite's width. What is left of the sprite's height has the values of
/// the middle one. The sprite's image has a row of small glyphs, and under it one of large ones.
struct Magnification {
    static constexpr std::string_view glyphs = "0123456789.";

    glm::ivec2 source{0};  ///< Its top left.
    int pixels = 1;        ///< Its side, which divides the sprite's width.
    PixelValues values = PixelValues::None;
    glm::ivec2 smallGlyph{0};  ///< The size of one. With none, the cells have no numbers.
    glm::ivec2 largeGlyph{0};
    int rule = 1;     ///< The width of the lines between the cells.
    Color accent{1};  ///< Of the frame around the middle one.
};

/// Points of center + across cos(a) + up sin(a), for a from 0 to `radians`.
std::vector<glm::vec3> arcPoints(const glm::vec3& center, const glm::vec3& across, const glm::vec3& up, float radians);

/// The same for a loop.
std::vector<glm::vec3> circlePoints(const glm::vec3& center, const glm::vec3& across, const glm::vec3& up);

}  // namespace wavereel
