#pragma once

#include "scene/importing/animation.hpp"

namespace wavereel::importing {

/// Euler degrees as a scene applies them. Of the many that give this rotation, those nearest to `near`.
glm::dvec3 eulerAnglesOf(const glm::dquat& rotation, const glm::dvec3& near = glm::dvec3(0));

/// Gives `entry` a node's position and rotation, and its scale if `isScaled`, as far as they are not the defaults.
void putTransform(Json& entry, const Node& node, Animation& animation, bool isScaled);

}  // namespace wavereel::importing
