#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "scene/document/json.hpp"

namespace wavereel::importing {

/// "#rrggbb" where that is exact, and else its numbers, none below 0. An alpha of 1 is left out.
Json colorJson(const glm::dvec4& color);

/// The same for a key that takes nothing brighter than white, and no alpha.
Json plainColorJson(const glm::dvec4& color);

/// Unity's decoding of sRGB, which goes on past 1 with a power of 2.2.
glm::dvec3 decodedAsInUnity(const glm::dvec3& color);

/// A colour of any brightness, as a scene's `color` and `intensity` give it.
struct Brightness {
    glm::dvec4 color{1};
    double intensity = 1;
};

/// From light in the working colour space.
Brightness brightnessOf(const glm::dvec3& light, bool isLinear);

/// The linear colour of a black body, whose largest part is 1.
glm::dvec3 colorOfTemperature(double kelvin);

}  // namespace wavereel::importing
