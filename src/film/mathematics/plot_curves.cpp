#include "film/mathematics/plot_curves.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>

#include "film/loading/frame_span.hpp"
#include "film/mathematics/curve_tracing.hpp"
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

struct HeightSample {
    double variable = 0;
    double height = 0;
};

/// Those of a curve's points that lie inside the plot's x, from the lowest to the highest.
std::vector<HeightSample> sortedHeights(const PlotCurve& curve, const PlotOverlay& plot, double time, glm::dvec2 range,
                                        int steps) {
    std::vector<double> variable(steps + 1);
    for (int step = 0; step <= steps; ++step)
        variable[step] = std::lerp(range.x, range.y, static_cast<double>(step) / steps);
    const std::vector<glm::dvec2> points = pointsOfCurve(curve, time, variable);
    std::vector<HeightSample> samples;
    for (int step = 0; step <= steps; ++step) {
        const glm::dvec2 point = points[step];
        if (point.x >= plot.x.x && point.x <= plot.x.y && std::isfinite(point.y))
            samples.push_back({variable[step], point.y});
    }
    std::ranges::sort(samples, {}, &HeightSample::height);
    return samples;
}

/// The top of the peak within `reach` of a sample, or the bottom of the dip. Nothing for a pole, which keeps growing as
/// the search closes in on it.
std::optional<double> tipNear(HeightSample tip, bool isTop, double reach, const PlotCurve& curve,
                              const PlotOverlay& plot, double time) {
    constexpr int rounds = 8;
    constexpr int narrowing = 8;
    const glm::dvec2 range = curve.range.value_or(plot.x);
    double halfway = 0;
    for (int round = 1; round <= rounds; ++round, reach /= narrowing) {
        const glm::dvec2 around = glm::clamp(tip.variable + glm::dvec2(-reach, reach), range.x, range.y);
        const std::vector<HeightSample> samples = sortedHeights(curve, plot, time, around, 2 * narrowing);
        if (!samples.empty()) tip = isTop ? samples.back() : samples.front();
        if (round == rounds / 2) halfway = tip.height;
    }
    const double size = std::abs(tip.height);
    if (size > Range::largest || std::abs(tip.height - halfway) > 0.01 * size) return std::nullopt;
    return tip.height;
}

/// The lowest and highest y of a curve inside the plot's x, short of its poles; nothing if it has none there.
std::optional<glm::dvec2> heightsAt(const PlotCurve& curve, const PlotOverlay& plot, double time) {
    constexpr int steps = 240;
    const glm::dvec2 range = curve.range.value_or(plot.x);
    std::vector<HeightSample> samples = sortedHeights(curve, plot, time, range, steps);
    std::erase_if(samples, [](const HeightSample& sample) { return std::abs(sample.height) > Range::largest; });
    if (samples.empty()) return std::nullopt;
    const auto without = [&](size_t count) {
        return glm::dvec2(samples[count].height, samples[samples.size() - 1 - count].height);
    };
    // At a pole or a narrow peak, the last hundredth of the values runs far beyond the spread of most.
    const glm::dvec2 most = without(samples.size() / 25);
    const glm::dvec2 lastSteps = glm::abs(without(0) - without(samples.size() / 100));
    if (most.x == most.y || std::max(lastSteps.x, lastSteps.y) <= 2 * (most.y - most.x)) return without(0);
    const double reach = (range.y - range.x) / steps;
    return glm::dvec2(tipNear(samples.front(), false, reach, curve, plot, time).value_or(most.x),
                      tipNear(samples.back(), true, reach, curve, plot, time).value_or(most.y));
}

}  // namespace

glm::dvec2 rangeThatHolds(const PlotOverlay& plot) {
    std::optional<glm::dvec2> all;
    for (const PlotCurve& curve : plot.curves) {
        const double from = std::max(plot.expected.from, curve.showing.period.from);
        const double to = std::max(from, std::min(plot.expected.to, curve.showing.period.to));
        const int times = curveUsesTime(curve) ? 97 : 0;
        for (int index = 0; index <= times; ++index) {
            const double time = std::lerp(from, to, static_cast<double>(index) / std::max(times, 1));
            const std::optional<glm::dvec2> own = heightsAt(curve, plot, time);
            if (own) all = all ? glm::dvec2(std::min(all->x, own->x), std::max(all->y, own->y)) : *own;
        }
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
