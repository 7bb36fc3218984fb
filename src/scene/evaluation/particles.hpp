#pragma once

#include "scene/description/scene.hpp"
#include "scene/evaluation/placer.hpp"

namespace wavereel {

/// Works out what each emitter draws, and refuses a scene that has too many particles at any of the times that it
/// tries. It needs to know which objects are fixed. Throws InputError.
void prepareEmitters(Scene& scene);

/// Adds an object for each part of each emitter that has particles, to a state that has its materials.
/// Blended emitters that look alike and overlap share theirs. Throws InputError if there are too many.
void addParticles(const Scene& scene, const Tracks& tracks, Placer& placer, SceneState& state);

/// As `evaluateApart` wants them: each emitter's alone and unsorted, and those of the placer's frame time.
void addParticlesApart(const Scene& scene, const Tracks& tracks, Placer& placer, SceneState& state);

/// Around the particles of the framed emitters, at some times across the scene's duration. It may be empty.
Bounds measureFramedParticles(const Scene& scene, const Tracks& tracks);

}  // namespace wavereel
