#pragma once

#include "scene/description/scene.hpp"
#include "scene/evaluation/tracks.hpp"

namespace wavereel {

/// Works out what each emitter draws, and refuses a scene that has too many particles at any of the times that it
/// tries. It needs to know which objects are fixed. Throws InputError.
void prepareEmitters(Scene& scene);

/// Adds an object for each part of each emitter that has particles, to a state that has its materials.
void addParticles(const Scene& scene, const Tracks& tracks, Instant now, SceneState& state);

/// Around the particles of the framed emitters, at some times across the scene's duration. It may be empty.
Bounds measureFramedParticles(const Scene& scene, const Tracks& tracks);

}  // namespace wavereel
