#pragma once

#include <cstdint>

#include "scene/evaluation/tracks.hpp"

namespace wavereel {

struct Scene;

/// Limits beside `limits::physicsSteps`: on bodies, every copy and collider counted, and on dynamic bodies times steps.
constexpr int64_t mostBodies = 100'000;
constexpr int64_t mostBodySteps = 100'000'000;

/// Steps the scene's bodies from time 0 until their tracks cover `untilSeconds`. The poses up to any time are the same,
/// bit for bit, however far the simulation goes on. Without a dynamic body it returns at once.
/// Throws InputError at once if simulating that far would pass a limit, and later as `evaluate` does.
Tracks simulate(const Scene& scene, double untilSeconds);

}  // namespace wavereel
