#pragma once

#include <span>

#include "render/plan/draw_list.hpp"

namespace wavereel {

/// The largest flat caster in view, if no receiver can be seen behind it from a sun whose light travels along
/// `travel`; otherwise null. Such a floor would fill the sun's maps, and only darken the feet of things by a texel.
const DrawBatch* idleFloor(const DrawList& draws, std::span<const uint32_t> visible, const ViewCamera& camera,
                           const glm::vec3& travel);

}  // namespace wavereel
