#pragma once

#include "scene/description/scene.hpp"
#include "scene/evaluation/placer.hpp"
#include "scene/evaluation/tracks.hpp"
#include "scene/state/state.hpp"

namespace wavereel {

/// The scene at a time in seconds, which may lie outside its duration. The result depends on the arguments alone, and
/// any number of threads may call this at once. Throws InputError where an expression has no finite value.
/// `frameTime` is as in `Instant`.
SceneState evaluate(const Scene& scene, double time, const Tracks& tracks = {}, std::optional<double> frameTime = {});

/// Likewise, but no two objects or emitters share an `ObjectState`, so each has its own name. For one `frameTime`,
/// every time gives the same objects, copies, particles and materials in the same order.
SceneState evaluateApart(const Scene& scene, double time, const Tracks& tracks = {},
                         std::optional<double> frameTime = {});

/// A camera's or projector's lens at the placer's time.
LensState evaluateLens(const Lens& lens, const Placement& placement, Placer& placer);

/// The same for the main camera, which may orbit.
LensState evaluateCamera(const Camera& camera, Placer& placer);

}  // namespace wavereel
