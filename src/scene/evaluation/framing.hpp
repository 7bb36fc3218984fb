#pragma once

#include "scene/description/scene.hpp"
#include "scene/evaluation/tracks.hpp"

namespace wavereel {

/// Around every object at time 0, with its waves and its clip.
Bounds measureRestBounds(const Scene& scene);

/// Fills in what `Camera::framing` lists, so that the framed objects stay in view for the whole duration. A camera that
/// follows an object frames that one, with some room around it. Without tracks, bodies count where they start.
void frameCamera(Scene& scene, const Tracks& tracks = {});

/// Whether the camera is to be framed again once the tracks up to `framedBodySeconds` are known.
bool framesBodies(const Scene& scene);

/// How far the framing follows bodies: for the duration, unless simulating that would hold up a first frame for long.
/// What the tracks hold after that has no say in it.
double framedBodySeconds(const Scene& scene);

}  // namespace wavereel
