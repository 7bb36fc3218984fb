#pragma once

#include <span>

#include "core/bounds.hpp"
#include "scene/state/material_state.hpp"

namespace wavereel {

/// Where the waves take a rest position, in model space: the host's twin of shaders/shading/vertex.glsl.
glm::vec3 displace(const glm::vec3& rest, std::span<const WaveState> waves);

/// A box that holds every point of `rest` at any phase of the waves.
Bounds displacedBounds(const Bounds& rest, std::span<const WaveState> waves);

}  // namespace wavereel
