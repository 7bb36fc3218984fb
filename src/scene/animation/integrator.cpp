#include "scene/animation/integrator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace wavereel {
namespace {

// Cells are half a second wide at first. From 1024 s on, each doubling of time has the same number of them, so a
// distant time costs a logarithm unless the curve itself is busy all the way there.
constexpr double firstCellWidth = 0.5;
constexpr size_t cellsPerDoubling = 2048;

double cellStart(size_t cell) {
    if (cell < cellsPerDoubling) return firstCellWidth * static_cast<double>(cell);
    const auto inDoubling = static_cast<double>(cellsPerDoubling + cell % cellsPerDoubling);
    return std::ldexp(firstCellWidth * inDoubling, static_cast<int>(cell / cellsPerDoubling) - 1);
}

size_t cellAt(double time) {
    const double widths = time / firstCellWidth;
    if (widths < cellsPerDoubling) return static_cast<size_t>(widths);
    const int doublings = std::ilogb(widths / cellsPerDoubling);
    return static_cast<size_t>(doublings) * cellsPerDoubling + static_cast<size_t>(std::ldexp(widths, -doublings));
}

/// The Clenshaw-Curtis rule, with the rule on every other node to judge it by. Its nodes include both ends, so no
/// step in a curve can hide beside them.
struct QuadratureRule {
    static constexpr int order = 32;

    std::array<double, order + 1> nodes{};
    std::array<double, order + 1> fine{};
    std::array<double, order + 1> coarse{};

    QuadratureRule() {
        for (int node = 0; node <= order; ++node) {
            nodes[node] = 0.5 - 0.5 * std::cos(node * std::numbers::pi / order);
            fine[node] = weight(node, order);
            if (node % 2 == 0) coarse[node] = weight(node / 2, order / 2);
        }
    }

    /// On an interval of length 1.
    static double weight(int node, int intervals) {
        double sum = 1;
        for (int term = 1; term <= intervals / 2; ++term) {
            const double factor = 2 * term == intervals ? 1 : 2;
            sum -= factor / (4 * term * term - 1) * std::cos(2 * term * node * std::numbers::pi / intervals);
        }
        return sum / intervals * (node == 0 || node == intervals ? 0.5 : 1);
    }
};

struct Interval {
    double from = 0;
    double to = 0;
    double integral = 0;
    double excessError = 0;  ///< Above 0, the interval is worth splitting.
};

Interval measureInterval(const Curve& curve, int copy, double from, double to) {
    static const QuadratureRule rule;
    double fine = 0;
    double coarse = 0;
    double largest = 0;
    for (int node = 0; node <= QuadratureRule::order; ++node) {
        const double value = curve.at({std::lerp(from, to, rule.nodes[node]), copy});
        fine += rule.fine[node] * value;
        coarse += rule.coarse[node] * value;
        largest = std::max(largest, std::abs(value));
    }
    // The second term is what rounding the nodes' times to doubles costs; no splitting gets below it.
    const double tolerance = largest * (1e-9 + 1e-15 * std::abs(to * (to - from)));
    return {from, to, fine * (to - from), std::abs((fine - coarse) * (to - from)) - tolerance};
}

/// Splits the worst interval until all are good. Noise never gets good, so there is a limit.
double integrateSpan(const Curve& curve, int copy, double from, double to) {
    constexpr size_t mostIntervals = 256;
    std::vector<Interval> intervals{measureInterval(curve, copy, from, to)};
    while (intervals.front().excessError > 0 && intervals.size() < mostIntervals) {
        std::ranges::pop_heap(intervals, {}, &Interval::excessError);
        const Interval worst = intervals.back();
        intervals.pop_back();
        const double middle = 0.5 * (worst.from + worst.to);
        for (const auto& [start, end] : {std::pair(worst.from, middle), std::pair(middle, worst.to)}) {
            intervals.push_back(measureInterval(curve, copy, start, end));
            std::ranges::push_heap(intervals, {}, &Interval::excessError);
        }
    }
    double sum = 0;
    for (const Interval& interval : intervals) sum += interval.integral;
    return sum;
}

}  // namespace

double Integrator::integrate(const Curve& curve, Instant instant) const {
    if (!curve.traits().usesTime) return curve.at(instant) * instant.time;
    const int copy = curve.traits().usesCopy ? instant.copy : 0;
    const double sign = instant.time < 0 ? -1 : 1;
    const size_t cell = cellAt(std::abs(instant.time));
    double wholeCells = 0;
    if (cell > 0) {
        const std::scoped_lock lock(mutex_);
        std::vector<double>& sums = sums_[{copy, sign < 0}];
        if (sums.empty()) sums.push_back(0);
        for (size_t next = sums.size(); next <= cell; ++next) {
            sums.push_back(sums.back() +
                           integrateSpan(curve, copy, sign * cellStart(next - 1), sign * cellStart(next)));
        }
        wholeCells = sums[cell];
    }
    const double start = sign * cellStart(cell);
    return start == instant.time ? wholeCells : wholeCells + integrateSpan(curve, copy, start, instant.time);
}

}  // namespace wavereel
