#pragma once

#include "scene/description/scene.hpp"
#include "scene/evaluation/tracks.hpp"

namespace wavereel {

/// Around every object at time 0, with its waves and its clip.
Bounds measureRestBounds(const Scene& scene);

/// Fills in what `Camera::framing` lists, so that the framed objects stay in view for the whole duration. A camera that
/// follows an object frames that one, with some room around it. Without tracks, bodies count where they start.
void frameCamera(Scene& scene, const Tracks& tracks = {});

/// Whether the camera is to be framed again once the tracks for the scene's duration are known.
bool framesBodies(const Scene& scene);

}  // namespace wavereel
