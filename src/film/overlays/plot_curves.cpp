#include "film/overlays/plot_curves.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>

#include "film/loading/frame_span.hpp"
#include "film/overlays/curve_tracing.hpp"
#include "scene/animation/program.hpp"

namespace wavereel {
namespace {

constexpr std::array<Color, 6> curveColors{{{0.36f, 0.75f, 1.0f, 1},
                                            accentColor,
                                            {1.0f, 0.46f, 0.42f, 1},
                                            {0.49f, 0.86f, 0.48f, 1},
                                            {0.74f, 0.58f, 1.0f, 1},
                                            {0.92f, 0.94f, 0.97f, 1}}};

std::vector<glm::dvec2> pointsOfCurve(const PlotCurve& curve, double time, std::span<const double> variable) {
    std::vector<double> x(variable.begin(), variable.end());
    std::vector<double> y(variable.size());
    if (curve.x) curve.x->run({time}, x, variable);
    curve.y->run({time}, y, variable);
    std::vector<glm::dvec2> points(variable.size());
    for (size_t index = 0; index < points.size(); ++index) points[index] = {x[index], y[index]};
    return points;
}

bool curveUsesTime(const PlotCurve& curve) {
    return curve.y->traits().usesTime || (curve.x && curve.x->traits().usesTime);
}

/// The lowest and highest y of a curve inside the plot's x; nothing if it has none there.
std::optional<glm::dvec2> heightsOfCurve(const PlotCurve& curve, const PlotOverlay& plot) {
    constexpr int steps = 240;
    const glm::dvec2 range = curve.range.value_or(plot.x);
    std::vector<double> variable(steps + 1);
    for (int step = 0; step <= steps; ++step)
        variable[step] = std::lerp(range.x, range.y, static_cast<double>(step) / steps);

    std::optional<glm::dvec2> all;
    const int times = curveUsesTime(curve) ? 97 : 0;
    for (int index = 0; index <= times; ++index) {
        const double time =
            std::lerp(plot.expected.from, plot.expected.to, static_cast<double>(index) / std::max(times, 1));
        std::vector<double> heights;
        for (const glm::dvec2 point : pointsOfCurve(curve, time, variable)) {
            if (point.x >= plot.x.x && point.x <= plot.x.y && std::abs(point.y) <= Range::largest)
                heights.push_back(point.y);
        }
        if (heights.empty()) continue;
        std::ranges::sort(heights);
        // A pole shows as the last hundredth of the values running far beyond the spread of most.
        const size_t few = heights.size() / 25;
        const glm::dvec2 most(heights[few], heights[heights.size() - 1 - few]);
        const double spread = most.y - most.x;
        const double lastStep =
            std::max(heights.back() - heights[heights.size() - 1 - few / 4], heights[few / 4] - heights.front());
        const glm::dvec2 own = spread > 0 && lastStep > 2 * spread ? most : glm::dvec2(heights.front(), heights.back());
        all = all ? glm::dvec2(std::min(all->x, own.x), std::max(all->y, own.y)) : own;
    }
    return all;
}

}  // namespace

glm::dvec2 rangeThatHolds(const PlotOverlay& plot) {
    std::optional<glm::dvec2> all;
    for (const PlotCurve& curve : plot.curves) {
        const std::optional<glm::dvec2> own = heightsOfCurve(curve, plot);
        if (own) all = all ? glm::dvec2(std::min(all->x, own->x), std::max(all->y, own->y)) : *own;
    }
    if (!all) return {0, 1};
    const double size = std::max(1.0, std::abs(all->x));
    const double margin = all->y - all->x > 1e-9 * size ? 0.1 * (all->y - all->x) : size;
    return *all + glm::dvec2(-margin, margin);
}

CurvePainter::CurvePainter(const PlotOverlay& plot, size_t index, float unit)
    : curve_(plot.curves[index]),
      range_(curve_.range.value_or(plot.x)),
      start_(std::isfinite(curve_.showing.period.from) ? curve_.showing.period.from : plot.expected.from),
      defaultColor_(curveColors[index % curveColors.size()]),
      unit_(unit),
      width_(3 * unit * curve_.thickness) {}

Hash CurvePainter::hash() const {
    return hashNumbers(curve_.showing.period.from, curve_.showing.period.to, curve_.draw > 0 ? start_ : 0);
}

bool CurvePainter::changesWithTime() const {
    return curveUsesTime(curve_) || curve_.draw > 0 || opacityChanges(curve_.showing) ||
           (curve_.color && curve_.color->usesTime()) || std::ranges::any_of(curve_.markers, &AnimatedNumber::usesTime);
}

Color CurvePainter::colorAt(double time) const {
    const float opacity = opacityAt(curve_.showing, time);
    if (opacity <= 0) return Color(0);
    return (curve_.color ? curve_.color->at({time}) : defaultColor_) * Color(1, 1, 1, opacity);
}

double CurvePainter::progressAt(double time) const {
    return curve_.draw > 0 ? eased((time - start_) / curve_.draw) : 1;
}

void CurvePainter::drawLine(const Canvas& canvas, glm::vec2 origin, const PlotArea& area, double time) const {
    const Color color = colorAt(time);
    const double progress = progressAt(time);
    if (color.a <= 0 || progress <= 0 || width_ <= 0) return;
    const auto pixelsAt = [&](std::span<const double> variable) {
        std::vector<glm::dvec2> points = pointsOfCurve(curve_, time, variable);
        for (glm::dvec2& point : points) point = area.pixelOf(point);
        return points;
    };
    std::vector<Polyline> lines = traceCurve(pixelsAt, {range_.x, std::lerp(range_.x, range_.y, progress)}, area.size);
    if (curve_.dashed) lines = dashesOf(lines, std::max(5 * unit_ + width_, 2.0f));
    canvas.stroke(strokeFor(lines), origin, color);
}

Stroke CurvePainter::strokeFor(std::span<const Polyline> lines) const {
    Hash key;
    for (const Polyline& line : lines) key = key.then(bytesOf(line.data(), line.size()));
    if (const std::scoped_lock lock(mutex_); latest_.first == key) return latest_.second;
    Stroke stroke = strokeOf(lines, width_);
    const std::scoped_lock lock(mutex_);
    latest_ = {key, stroke};
    return stroke;
}

void CurvePainter::drawMarkers(const Canvas& canvas, glm::vec2 origin, const PlotArea& area, double time) const {
    const Color color = colorAt(time);
    if (color.a <= 0) return;
    const double progress = progressAt(time);
    for (const AnimatedNumber& marker : curve_.markers) {
        const double variable = marker.exact({time});
        const glm::dvec2 exact = area.pixelOf(pointsOfCurve(curve_, time, {&variable, 1})[0]);
        if (!std::isfinite(exact.x + exact.y)) continue;
        // It fades as it leaves the area, and appears as the line that draws in reaches it.
        const glm::dvec2 beyond = glm::max(-exact, exact - glm::dvec2(area.size));
        const double place = std::clamp((variable - range_.x) / (range_.y - range_.x), 0.0, 1.0);
        constexpr double appearing = 0.05;
        const float opacity = eased(1 - std::max(beyond.x, beyond.y) / (6 * unit_)) *
                              eased((progress * (1 + appearing) - place) / appearing);
        if (opacity <= 0) continue;
        const glm::vec2 center = origin + glm::vec2(exact);
        const Canvas faded = canvas.faded(opacity * color.a);
        if (!curve_.x)
            faded.line({center.x, origin.y + area.crossing().y}, center, 1.5f * unit_, {glm::vec3(color), 0.5f});
        faded.dot(center, 15 * unit_, Color(1));
        faded.dot(center, 10 * unit_, {glm::vec3(color), 1});
    }
}

void CurvePainter::drawSample(const Canvas& canvas, glm::vec2 left, float length, double time) const {
    const Color color = colorAt(time);
    if (width_ <= 0) return canvas.dot(left + glm::vec2(length / 2, 0), 10 * unit_, color);
    const float width = std::min(width_, length / 3);
    const glm::vec2 size(curve_.dashed ? 0.4f * length : length, width);
    canvas.fill({{left.x, left.y - width / 2}, size}, color, width / 2);
    if (curve_.dashed) canvas.fill({{left.x + length - size.x, left.y - width / 2}, size}, color, width / 2);
}

}  // namespace wavereel
