#include "scene/animation/animated.hpp"

#include <cmath>
#include <numeric>

namespace wavereel {
namespace {

bool isSeamless(double before, double after, double period) {
    const double gap = period > 0 ? std::remainder(after - before, period) : after - before;
    return std::abs(gap) <= 1e-6 * (1 + std::abs(before) + period);
}

}  // namespace

Instant Curve::onFramesSide(Instant instant, double period) const {
    constexpr int mostSeams = 8;
    constexpr int halvings = 32;
    const auto when = [&](double time) { return Instant{time, instant.copy}; };
    if (!traits_.mayJump || !instant.frameTime) return when(instant.time);

    const uint64_t wanted = pieceAt(when(instant.time));
    double inside = *instant.frameTime;
    for (int seam = 0; seam < mostSeams; ++seam) {
        const uint64_t own = pieceAt(when(inside));
        if (own == wanted) break;
        double outside = instant.time;
        for (int halving = 0; halving < halvings; ++halving) {
            const double middle = std::midpoint(inside, outside);
            (pieceAt(when(middle)) == own ? inside : outside) = middle;
        }
        // Pieces often meet, as those of a bounce or of a loop that closes do.
        if (!isSeamless(at(when(inside)), at(when(outside)), period)) return when(inside);
        inside = outside;
    }
    return when(instant.time);
}

void AnimatedNumber::fill(Instant first, std::span<double> values, double period) const {
    if (!usesCopy()) {
        std::ranges::fill(values, exact(first, period));
    } else if (first.frameTime && traits().mayJump) {
        for (double& value : values) value = exact(first.forCopy(first.copy++), period);
    } else {
        curve_->fill({first.time, first.copy}, values);
    }
}

}  // namespace wavereel
