#include "scene/reading/patterns.hpp"

#include <algorithm>
#include <numbers>

#include <glm/geometric.hpp>

#include "assets/image/painting.hpp"
#include "core/once_map.hpp"

namespace wavereel {
namespace {

constexpr int patternSide = 256;

/// Value noise from 0 to 1, with `cells` cells each way before it repeats.
float latticeNoise(glm::vec2 uv, int cells) {
    const glm::vec2 place = (uv + 1.0f) * static_cast<float>(cells);
    const auto corner = [&](int dx, int dy) {
        uint32_t bits =
            (static_cast<int>(place.x) + dx) % cells + 131 * ((static_cast<int>(place.y) + dy) % cells) + 7919 * cells;
        for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
        return static_cast<float>(bits >> 16) / 65535;
    };
    const glm::vec2 weight = glm::smoothstep(0.0f, 1.0f, glm::fract(place));
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), weight.x), glm::mix(corner(0, 1), corner(1, 1), weight.x),
                    weight.y);
}

float clouds(glm::vec2 uv) {
    const float mean = (4 * latticeNoise(uv, 6) + 2 * latticeNoise(uv, 12) + latticeNoise(uv, 24)) / 7;
    return 0.5f + 1.3f * (mean - 0.5f);  // Averaging has narrowed its range.
}

glm::vec4 patternColor(Pattern pattern, glm::vec2 at) {
    const glm::ivec2 cell(at * 8.0f);
    const bool light = (cell.x + cell.y) % 2 == 0;
    if (pattern == Pattern::Checker) return {glm::vec3(light ? 1 : 0), 1};
    const bool lightQuarter = (at.x < 0.5f) == (at.y < 0.5f);
    if (pattern == Pattern::PaleChecker) return {glm::vec3(lightQuarter ? 1 : 0.96f), 1};
    if (pattern == Pattern::GreyChecker) return {glm::vec3(lightQuarter ? 0.77f : 0.615f), 1};
    const float radius = 2 * glm::length(at - 0.5f);
    if (pattern == Pattern::Glow) return glm::vec4(std::pow(1 - glm::smoothstep(0.0f, 1.0f, radius), 1.5f));
    if (pattern == Pattern::Spot) return glm::vec4(1 - glm::smoothstep(0.75f, 0.99f, radius));
    if (pattern == Pattern::Disc) return {1, 1, 1, 1 - glm::smoothstep(0.88f, 0.92f, radius)};
    if (pattern == Pattern::Noise) return {glm::vec3(clouds(at)), 1};
    if (pattern == Pattern::Ring) {
        const float ink = 1 - glm::smoothstep(0.07f, 0.1f, std::abs(glm::length(at - 0.5f) - 0.3f));
        return {glm::mix(glm::vec3(1), glm::vec3(0.15f, 0.2f, 0.45f), ink), ink};
    }
    if (pattern == Pattern::Bumps) {
        constexpr float reach = 1.0f / patternSide;
        const auto rise = [&](glm::vec2 along) { return clouds(at + reach * along) - clouds(at - reach * along); };
        return {0.5f + 0.5f * glm::normalize(glm::vec3(-rise({1, 0}), rise({0, 1}), 0.1f)), 1};
    }
    // The hue goes round once along u and a little along v, so that no shift or flip goes unseen.
    const float hue = 2 * std::numbers::pi_v<float> *
                      (static_cast<float>(cell.x) + 0.5f * static_cast<float>(std::min(cell.y, 8 - cell.y))) / 8;
    const glm::vec3 tint(std::cos(hue), std::cos(hue - 2.1f), std::cos(hue - 4.2f));
    return {light ? 0.78f + 0.12f * tint : 0.42f + 0.3f * tint, 1};
}

}  // namespace

std::shared_ptr<const Texture> patternTexture(Pattern pattern) {
    static OnceMap<Pattern, std::shared_ptr<const Texture>> made;
    return made.get(pattern, [&] {
        return paintSquare("a pattern", patternSide, [&](glm::vec2 at) { return patternColor(pattern, at); });
    });
}

}  // namespace wavereel
