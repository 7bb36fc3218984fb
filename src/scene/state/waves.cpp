#include "scene/state/waves.hpp"

#include <cmath>

#include "assets/mesh/geometry.hpp"

namespace wavereel {
namespace {

float angleAt(const glm::vec3& rest, const WaveState& wave) {
    if (wave.type != WaveType::Radial) return wave.frequency * glm::dot(wave.direction, rest) + wave.phase;
    const glm::vec3 along = unitOr(wave.axis, {});
    const glm::vec3 offset = rest - wave.center;
    return -wave.frequency * glm::length(offset - along * glm::dot(offset, along)) + wave.phase;
}

/// What the cosine of a wave's angle moves a point by.
glm::vec3 sway(const WaveState& wave) {
    if (wave.type != WaveType::Gerstner) return glm::vec3(0);
    return unitOr(wave.direction, {}) * wave.steepness * wave.amplitude;
}

}  // namespace

glm::vec3 displace(const glm::vec3& rest, std::span<const WaveState> waves) {
    glm::vec3 moved = rest;
    for (const WaveState& wave : waves) {
        const float angle = angleAt(rest, wave);
        moved += wave.axis * wave.amplitude * std::sin(angle) + sway(wave) * std::cos(angle);
    }
    return moved;
}

Bounds displacedBounds(const Bounds& rest, std::span<const WaveState> waves) {
    if (rest.empty()) return rest;
    glm::vec3 reach(0);
    for (const WaveState& wave : waves) {
        // a sin(x) + b cos(x) peaks at hypot(a, b).
        const glm::vec3 a = wave.axis * wave.amplitude;
        const glm::vec3 b = sway(wave);
        reach += glm::vec3(std::hypot(a.x, b.x), std::hypot(a.y, b.y), std::hypot(a.z, b.z));
    }
    return {rest.low - reach, rest.high + reach};
}

}  // namespace wavereel
