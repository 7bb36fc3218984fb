#pragma once

#include "physics/hull_volume.hpp"
#include "scene/evaluation/moving_surface.hpp"

class btRigidBody;

namespace wavereel {

constexpr double waterDensity = 1000;

/// A surface at the start and the end of a step.
struct Water {
    MovingSurface& before;
    MovingSurface& after;
};

/// Changes a body's velocities by what buoyancy and the water's drag do in one step. Gravity is left to the world.
/// `instant` is the step's start.
void applyWater(btRigidBody& rigid, const HullVolume& hull, double volume, const Ride& ride, Instant instant,
                const Water& water);

}  // namespace wavereel
