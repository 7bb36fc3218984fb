#pragma once

#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "scene/animation/animated.hpp"

namespace wavereel {

/// Integrates a curve that has no closed form. Time is cut into cells whose bounds are fixed, and the sums up to each
/// bound are kept. A result is one such sum plus part of a cell, so it does not depend on what was asked before.
/// Safe to use from several threads, always with the same curve.
class Integrator {
public:
    double integrate(const Curve& curve, Instant instant) const;

private:
    mutable std::mutex mutex_;
    /// By copy and by the sign of time: entry n is the integral over the first n cells.
    mutable std::map<std::pair<int, bool>, std::vector<double>> sums_;
};

}  // namespace wavereel
