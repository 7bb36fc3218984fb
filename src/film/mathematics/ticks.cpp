#include "film/mathematics/ticks.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>

#include "film/drawing/shown_number.hpp"

namespace wavereel {
namespace {

double roundStepFrom(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least * (1 - 1e-9)) return factor * power;
    }
    return 10 * power;
}

bool isMultipleOfHalfPi(double value) {
    const bool isOtherWholeNumber = value != 0 && value == std::round(value);
    return !isOtherWholeNumber && std::abs(std::remainder(value, std::numbers::pi / 2)) < 2e-4;
}

std::string quartersOfPiAsShown(int64_t quarters) {
    if (quarters == 0) return "0";
    const int64_t common = std::gcd(quarters, 4);
    const int64_t count = std::abs(quarters) / common;
    return fmt::format("{}{}π{}", quarters < 0 ? "−" : "", count == 1 ? "" : std::to_string(count),
                       common == 4 ? "" : fmt::format("/{}", 4 / common));
}

/// A very large or small step has its power of ten written out, as in 5e9, if that leaves few digits.
std::string multipleAsShown(double value, double step, glm::dvec2 range) {
    if (value == 0) return "0";
    const int power = static_cast<int>(std::floor(std::log10(step) + 1e-9));
    const double unit = std::pow(10, power);
    if (std::abs(power) < 6 || std::max(-range.x, range.y) >= 1000 * unit)
        return numberAsShown(value, std::max(0, -power));
    return numberAsShown(value / unit, 0) + 'e' + numberAsShown(power, 0);
}

}  // namespace

std::vector<Tick> ticksIn(glm::dvec2 range, double leastStep) {
    constexpr double pi = std::numbers::pi;
    const bool inPi = range.y - range.x > 1 && isMultipleOfHalfPi(range.x) && isMultipleOfHalfPi(range.y);
    const double step = !inPi                 ? roundStepFrom(leastStep)
                        : leastStep <= pi / 4 ? pi / 4
                                              : pi * std::max(0.5, roundStepFrom(leastStep / pi));

    constexpr double slack = 1e-3;  // Of a step, so that rounding drops no tick from an end.
    std::vector<Tick> ticks;
    const auto last = static_cast<int64_t>(std::floor(range.y / step + slack));
    for (auto index = static_cast<int64_t>(std::ceil(range.x / step - slack)); index <= last; ++index) {
        const double value = static_cast<double>(index) * step;
        ticks.push_back(
            {value, inPi ? quartersOfPiAsShown(std::llround(4 * value / pi)) : multipleAsShown(value, step, range)});
    }
    return ticks;
}

}  // namespace wavereel
