#pragma once

#include "scene/description/scene.hpp"
#include "scene/evaluation/placer.hpp"

// Which of an emitter's particles may be alive at a time: those born within its longest lifetime. The work follows
// that stretch of the past alone, and never looks at the future.

namespace wavereel {

/// Their number, which may be past any limit. It places nothing.
double countParticles(const Emitter& emitter, double time);

struct Births {
    std::vector<Cohort> cohorts;  ///< Of no use if `count` is past the limit.
    double count = 0;
    glm::vec3 source{0};  ///< As in `EmitterState`.
};

/// At the placer's time. Throws as `evaluate` does, and if there would be too many cohorts.
Births listBirths(const Emitter& emitter, const Scene& scene, const Tracks& tracks, Placer& now);

/// Those of an earlier time, as they have flown on until the placer's.
Births followBirths(const Emitter& emitter, const Scene& scene, const Tracks& tracks, Placer& now, double earlier);

}  // namespace wavereel
