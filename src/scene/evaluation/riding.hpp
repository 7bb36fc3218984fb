#pragma once

#include <span>

#include "scene/evaluation/moving_surface.hpp"

namespace wavereel {

/// Gives each object that is ridden its `triangles`. Throws InputError for one that has none.
void indexRiddenSurfaces(Scene& scene);

/// Fills in each `Ride::footprint`. `order` has parents before their children.
void measureFootprints(Scene& scene, std::span<const int> order);

/// Says what moves a surface that its riders or labels cannot follow.
void warnOfUnfollowedMotion(const Scene& scene, Diagnostics& warnings);

/// The rigid motion in the world that puts one copy of a rider on its surface, from where its placement alone puts it.
/// `lift` is the part of its position that is to end up above the surface.
glm::dmat4 rideMotion(MovingSurface& surface, const Object& rider, Instant instant, const glm::dmat4& worldFromOwnSpace,
                      double lift);

/// The part `tilt` of the way from straight up to a normal.
glm::vec3 tiltedUp(const glm::vec3& normal, float tilt);

}  // namespace wavereel
