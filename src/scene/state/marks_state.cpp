#include "scene/state/marks_state.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wavereel {

std::vector<glm::vec3> arcPoints(const glm::vec3& center, const glm::vec3& across, const glm::vec3& up, float radians) {
    constexpr float longestStep = std::numbers::pi_v<float> / 48;
    const int steps = std::max(1, static_cast<int>(std::ceil(radians / longestStep)));
    std::vector<glm::vec3> points;
    points.reserve(steps + 1);
    for (int step = 0; step <= steps; ++step) {
        const float angle = radians * static_cast<float>(step) / static_cast<float>(steps);
        points.push_back(center + across * std::cos(angle) + up * std::sin(angle));
    }
    return points;
}

std::vector<glm::vec3> circlePoints(const glm::vec3& center, const glm::vec3& across, const glm::vec3& up) {
    std::vector<glm::vec3> points = arcPoints(center, across, up, 2 * std::numbers::pi_v<float>);
    points.back() = points.front();
    return points;
}

}  // namespace wavereel
