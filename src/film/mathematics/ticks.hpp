#pragma once

#include <string>
#include <vector>

#include <glm/vec2.hpp>

namespace wavereel {

struct Tick {
    double value = 0;
    std::string text;
};

/// Round values in a range, no closer than `leastStep`: multiples of 1, 2 or 5 times a power of ten, or of a part of π
/// if the range's ends are multiples of π/2.
std::vector<Tick> ticksIn(glm::dvec2 range, double leastStep);

}  // namespace wavereel
