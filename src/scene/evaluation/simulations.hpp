#pragma once

#include "scene/description/scene.hpp"
#include "scene/evaluation/tracks.hpp"
#include "scene/state/shader_state.hpp"

namespace wavereel {

/// The last step that is due at a time. Throws InputError past the limit.
int64_t stepAt(const TextureSimulation& simulation, double time);

/// They refer to the scene and the tracks.
std::vector<SimulationState> evaluateSimulations(const Scene& scene, const Tracks& tracks, double time);

}  // namespace wavereel
