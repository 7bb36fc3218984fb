#include "scene/animation/animated.hpp"

#include <algorithm>

namespace wavereel {

void AnimatedNumber::fill(Instant first, std::span<double> values) const {
    if (usesCopy()) {
        curve_->fill(first, values);
    } else {
        std::ranges::fill(values, exact(first));
    }
}

}  // namespace wavereel
