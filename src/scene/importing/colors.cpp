#include "scene/importing/colors.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vector_relational.hpp>

#include "core/color.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {

Json colorJson(const glm::dvec4& color) {
    const glm::dvec4 held = glm::max(color, 0.0);
    const glm::dvec4 levels = glm::round(255.0 * glm::min(held, 1.0));
    const int parts = held.a == 1 ? 3 : 4;
    if (glm::any(glm::greaterThan(glm::abs(255.0 * held - levels), glm::dvec4(0.01)))) return vectorJson(held, parts);
    std::string digits = "#";
    for (int part = 0; part < parts; ++part) digits += fmt::format("{:02x}", static_cast<int>(levels[part]));
    return textJson(digits);
}

Json plainColorJson(const glm::dvec4& color) {
    return colorJson({glm::min(glm::dvec3(color), 1.0), 1});
}

glm::dvec3 decodedAsInUnity(const glm::dvec3& color) {
    glm::dvec3 light;
    for (int part = 0; part < 3; ++part)
        light[part] = color[part] > 1 ? std::pow(color[part], 2.2) : linearFromSrgb(static_cast<float>(color[part]));
    return light;
}

Brightness brightnessOf(const glm::dvec3& light, bool isLinear) {
    const glm::dvec3 held = glm::clamp(light, 0.0, 1e30);
    Brightness brightness{.intensity = std::max({held.r, held.g, held.b, 1.0})};
    for (int part = 0; part < 3; ++part) {
        const double share = held[part] / brightness.intensity;
        brightness.color[part] = isLinear ? std::min(srgbFromLinear(static_cast<float>(share)), 1.0f) : share;
    }
    return brightness;
}

/// Krystek's approximation of the Planckian locus (1985), and the primaries of sRGB.
glm::dvec3 colorOfTemperature(double kelvin) {
    const double t = std::clamp(kelvin, 1000.0, 20000.0);
    const double u =
        (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) / (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
    const double v =
        (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) / (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
    const glm::dvec3 xyz(3 * u, 2 * v, 4 - u - 10 * v);
    const glm::dmat3 rgbFromXyz(3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570);
    const glm::dvec3 rgb = glm::max(rgbFromXyz * xyz, 0.0);
    return rgb / std::max({rgb.r, rgb.g, rgb.b});
}

}  // namespace wavereel::importing
