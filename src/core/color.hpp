#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace wavereel {

/// The space that lighting and blending work in. `Gamma` converts nothing, as Unity's mode of that name.
enum class ColorSpace { Linear, Gamma };

/// Red, green and blue as sRGB writes them, and straight alpha; 1 is full.
using Color = glm::vec4;

/// An opaque colour from 0xRRGGBB.
inline Color colorFromBits(uint32_t rgb) {
    return Color(rgb >> 16, rgb >> 8 & 255, rgb & 255, 255) / 255.0f;
}

/// Reads "rrggbb", "rrggbbaa", or either with one digit a channel.
std::optional<glm::dvec4> colorFromHex(std::string_view digits);

/// The transfer functions of IEC 61966-2-1.
inline float linearFromSrgb(float value) {
    return value <= 0.04045f ? value / 12.92f : std::pow((value + 0.055f) / 1.055f, 2.4f);
}

inline float srgbFromLinear(float value) {
    return value <= 0.0031308f ? 12.92f * value : 1.055f * std::pow(value, 1 / 2.4f) - 0.055f;
}

inline glm::vec4 toWorkingSpace(const Color& color, ColorSpace space) {
    if (space == ColorSpace::Gamma) return color;
    return {linearFromSrgb(color.r), linearFromSrgb(color.g), linearFromSrgb(color.b), color.a};
}

}  // namespace wavereel
