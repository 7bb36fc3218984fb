#include "film/mathematics/curve_tracing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "film/drawing/canvas.hpp"

namespace wavereel {
namespace {

constexpr double longestChord = 3;           // Pixels.
constexpr int mostChordHalvings = 24;        // A chord that is still long after these is a jump.
constexpr size_t mostCurveSamples = 20'000;  // What swings faster than pixels can show is cut short here.

struct CurveSample {
    double variable = 0;
    glm::dvec2 point{0};

    bool exists() const { return std::isfinite(point.x) && std::isfinite(point.y); }
};

/// Whether more samples between two neighbours could change the picture.
bool needsSamplesBetween(const CurveSample& a, const CurveSample& b, glm::dvec2 area) {
    if (!a.exists() || !b.exists()) return a.exists() || b.exists();
    const glm::dvec2 low = glm::min(a.point, b.point);
    const glm::dvec2 high = glm::max(a.point, b.point);
    const bool isOutside = high.x < 0 || high.y < 0 || low.x > area.x || low.y > area.y;
    return !isOutside && glm::distance(a.point, b.point) > longestChord;
}

/// Halves each chord that needs it. False if that would make too many.
bool halveChords(std::vector<CurveSample>& samples, const CurvePoints& pointsAt, std::span<const size_t> ends) {
    if (samples.size() + ends.size() > mostCurveSamples) return false;
    std::vector<double> middles;
    middles.reserve(ends.size());
    for (const size_t end : ends) middles.push_back(std::midpoint(samples[end - 1].variable, samples[end].variable));
    const std::vector<glm::dvec2> points = pointsAt(middles);

    std::vector<CurveSample> finer;
    finer.reserve(samples.size() + ends.size());
    for (size_t index = 0, added = 0; index < samples.size(); ++index) {
        if (added < ends.size() && ends[added] == index) {
            finer.push_back({middles[added], points[added]});
            ++added;
        }
        finer.push_back(samples[index]);
    }
    samples = std::move(finer);
    return true;
}

}  // namespace

std::vector<Polyline> traceCurve(const CurvePoints& pointsAt, glm::dvec2 range, glm::vec2 area) {
    std::vector<double> variable(std::clamp(static_cast<size_t>(area.x), size_t{256}, mostCurveSamples / 4) + 1);
    for (size_t index = 0; index < variable.size(); ++index) {
        variable[index] =
            std::lerp(range.x, range.y, static_cast<double>(index) / static_cast<double>(variable.size() - 1));
    }
    std::vector<CurveSample> samples;
    samples.reserve(variable.size());
    for (const glm::dvec2 point : pointsAt(variable)) samples.push_back({variable[samples.size()], point});

    bool longChordsAreJumps = true;
    for (int halving = 0; halving < mostChordHalvings && longChordsAreJumps; ++halving) {
        std::vector<size_t> ends;
        for (size_t end = 1; end < samples.size(); ++end) {
            if (needsSamplesBetween(samples[end - 1], samples[end], area)) ends.push_back(end);
        }
        if (ends.empty()) break;
        longChordsAreJumps = halveChords(samples, pointsAt, ends);
    }

    const Box inside = Box{{0, 0}, area}.grown(0.01f);  // A curve along an edge shows.
    std::vector<Polyline> lines;
    bool continues = false;
    for (size_t end = 1; end < samples.size(); ++end) {
        const CurveSample& a = samples[end - 1];
        const CurveSample& b = samples[end];
        const bool isJoined = a.exists() && b.exists() && !(longChordsAreJumps && needsSamplesBetween(a, b, area));
        constexpr double farAway = 1e5;  // Keeps floats finite, and exact to a small part of a pixel.
        const glm::vec2 from = glm::clamp(a.point, -farAway, farAway);
        const glm::vec2 to = glm::clamp(b.point, -farAway, farAway);
        const glm::vec2 part = isJoined ? inside.crossing(from, to) : glm::vec2(0);
        if (part.x < part.y) {
            if (!continues) lines.push_back({glm::mix(from, to, part.x)});
            lines.back().push_back(glm::mix(from, to, part.y));
        }
        continues = part.x < part.y && part.y == 1;
    }
    return lines;
}

}  // namespace wavereel
