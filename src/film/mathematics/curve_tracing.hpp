#pragma once

#include <functional>
#include <span>
#include <vector>

#include "film/drawing/stroke.hpp"

namespace wavereel {

/// Gives a curve's point, in pixels, for each value of its variable. Where it has none, the point is not finite.
using CurvePoints = std::function<std::vector<glm::dvec2>(std::span<const double> variable)>;

/// The parts of a curve that lie between (0, 0) and `area`, in steps of a few pixels. They end at poles, at jumps and
/// where it has no value.
std::vector<Polyline> traceCurve(const CurvePoints& pointsAt, glm::dvec2 range, glm::vec2 area);

}  // namespace wavereel
