#pragma once

#include <mutex>

#include "film/drawing/canvas.hpp"
#include "scene/description/plot.hpp"

namespace wavereel {

/// The rectangle that a plot's curves lie in.
struct PlotArea {
    glm::dvec2 x{0, 1};  ///< The values at its left and right.
    glm::dvec2 y{0, 1};  ///< At its bottom and top.
    glm::vec2 size{0};   ///< In pixels.

    /// From its top left.
    glm::dvec2 pixelOf(glm::dvec2 point) const {
        return {(point.x - x.x) / (x.y - x.x) * size.x, (y.y - point.y) / (y.y - y.x) * size.y};
    }

    /// Where the axes cross: at zero, or else at the left or the bottom.
    glm::vec2 crossing() const { return pixelOf({x.x <= 0 && 0 <= x.y ? 0 : x.x, y.x <= 0 && 0 <= y.y ? 0 : y.x}); }
};

/// A range of y that holds a plot's curves for as long as it shows, but for their poles.
glm::dvec2 rangeThatHolds(const PlotOverlay& plot);

/// Draws one curve of a plot, and its markers. Any thread may use it.
class CurvePainter {
public:
    /// The plot must outlive this.
    CurvePainter(const PlotOverlay& plot, size_t index, float unit);

    const PlotCurve& curve() const { return curve_; }
    Hash hash() const;
    bool changesWithTime() const;

    /// Its alpha counts the curve's fading.
    Color colorAt(double time) const;

    void drawLine(const Canvas& canvas, glm::vec2 origin, const PlotArea& area, double time) const;
    void drawMarkers(const Canvas& canvas, glm::vec2 origin, const PlotArea& area, double time) const;

    /// A piece of its line, for a legend.
    void drawSample(const Canvas& canvas, glm::vec2 left, float length, double time) const;

private:
    double progressAt(double time) const;
    Stroke strokeFor(std::span<const Polyline> lines) const;

    const PlotCurve& curve_;
    glm::dvec2 range_;
    double start_;
    Color defaultColor_;
    float unit_;
    float width_;

    // While the curve stands still, frame after frame gets the same picture, which the device then keeps.
    mutable std::mutex mutex_;
    mutable std::pair<Hash, Stroke> latest_;
};

}  // namespace wavereel
