#pragma once

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "scene/description/showing.hpp"

namespace wavereel {

/// The least and the greatest of 0 and of a number at a thousand times in a finite period. They give it room on screen.
inline glm::dvec2 sampledExtremesOf(const AnimatedNumber& number, const Period& times) {
    const int count = number.usesTime() ? 1000 : 1;
    glm::dvec2 extremes(0);
    for (int index = 0; index < count; ++index) {
        try {
            const double value = number.exact({std::lerp(times.from, times.to, (index + 0.01) / count)});
            extremes = {std::min(extremes.x, value), std::max(extremes.y, value)};
        } catch (const InputError&) {
            continue;  // It is a mistake only if a frame falls there.
        }
    }
    return extremes;
}

}  // namespace wavereel
