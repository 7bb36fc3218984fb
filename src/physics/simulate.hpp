#pragma once

#include <cstdint>

#include "scene/tracks.hpp"

namespace wavereel {

struct Scene;

/// Limits beside `limits::physicsSteps`: on bodies, every copy counted, and on dynamic bodies times steps.
constexpr int64_t mostBodies = 100'000;
constexpr int64_t mostBodySteps = 100'000'000;

/// Throws InputError if simulating that far would pass a limit. It takes no time, so validation can call it.
void checkSimulation(const Scene& scene, double untilSeconds);

/// Steps the scene's bodies from time 0 until their tracks cover `untilSeconds`. The poses up to any time are the same,
/// bit for bit, however far the simulation goes on. Without a dynamic body it returns at once.
/// Throws as `checkSimulation` and `evaluate` do.
Tracks simulate(const Scene& scene, double untilSeconds);

}  // namespace wavereel
