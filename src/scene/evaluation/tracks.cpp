#include "scene/evaluation/tracks.hpp"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

namespace wavereel {

Pose poseAt(const Track& track, double time) {
    const double steps = std::clamp(time / Tracks::step, 0.0, static_cast<double>(track.size() - 1));
    const auto before = static_cast<size_t>(steps);
    if (before + 1 == track.size()) return track.back();
    const auto part = static_cast<float>(steps - static_cast<double>(before));
    const Pose& from = track[before];
    const Pose& to = track[before + 1];
    // A sleeping body's track goes on only if the simulation reaches its waking, which must not change a bit.
    if (from.position == to.position && from.rotation == to.rotation) return from;
    return {from.position + (to.position - from.position) * part,
            glm::normalize(glm::slerp(from.rotation, to.rotation, part))};
}

PoseAndScale decompose(const glm::mat4& worldFromObject) {
    const glm::mat3 axes(worldFromObject);
    glm::vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    const glm::vec3 position(worldFromObject[3]);
    const glm::vec3 across = glm::cross(axes[1] / scale.y, axes[2] / scale.z);
    // A flattened object has no rotation to recover; the comparison is also false for what dividing by 0 gave.
    if (!(glm::length(across) > 0)) return {{position}, scale};
    const glm::vec3 right = glm::normalize(across);
    const glm::vec3 forward = axes[2] / scale.z;
    if (glm::dot(right, axes[0]) < 0) scale.x = -scale.x;
    return {{position, glm::quat_cast(glm::mat3(right, glm::cross(forward, right), forward))}, scale};
}

}  // namespace wavereel
