#pragma once

#include <LinearMath/btTransform.h>

#include "scene/evaluation/tracks.hpp"

// Between our types and Bullet's. Mechanics is the same in a mirror, so Bullet works in our left-handed space as it is.

namespace wavereel {

inline btVector3 toBullet(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline btTransform toBullet(const Pose& pose) {
    const glm::quat& turn = pose.rotation;
    return btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w).normalized(), toBullet(pose.position));
}

inline Pose poseOf(const btTransform& transform) {
    const btVector3& origin = transform.getOrigin();
    const btQuaternion turn = transform.getRotation();
    return {glm::dvec3(origin.x(), origin.y(), origin.z()),
            glm::quat(static_cast<float>(turn.w()), glm::dvec3(turn.x(), turn.y(), turn.z()))};
}

}  // namespace wavereel
