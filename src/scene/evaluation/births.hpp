#pragma once

#include "scene/description/scene.hpp"
#include "scene/evaluation/tracks.hpp"

// Which of an emitter's particles may be alive at a time: those born within its longest lifetime. The work follows
// that stretch of the past alone, and never looks at the future.

namespace wavereel {

/// Their number, which may be past any limit. It places nothing.
double countParticles(const Emitter& emitter, double time);

/// Their number must be within the limit. Throws as `evaluate` does.
std::vector<Cohort> cohortsAt(const Emitter& emitter, const Scene& scene, const Tracks& tracks, Instant now);

}  // namespace wavereel
