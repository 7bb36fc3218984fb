#pragma once

#include <limits>
#include <span>
#include <vector>

#include "render/plan/camera.hpp"

namespace wavereel {

/// A square that one of the sun's maps has to cover, seen along its rays.
struct Cascade {
    glm::vec2 center{0};  ///< In the light's space.
    float side = 0;
    float lastDepth = std::numeric_limits<float>::max();  ///< In the camera's view.
    float fadeLength = 1;                                 ///< Before `lastDepth`, the next cascade fades in.
};

/// The part of an object that is in view and takes shadows.
struct Receiver {
    float nearest = 0;  ///< Depths in the camera's view.
    float farthest = 0;
    Bounds inLight;
};

/// The squares that shadow the receivers, finest first; there is at least one, and at most MAX_CASCADES.
///
/// Their sides come from a series fixed by `restBounds`, and each serves a fixed range of depths. What moves
/// decides only which are worth drawing, so a still shadow keeps its texels whatever else happens. Only
/// for a long lens do the squares also shrink to what is in view, by halves.
std::vector<Cascade> chooseCascades(const ViewCamera& camera, const glm::mat4& lightFromWorld, const Bounds& restBounds,
                                    std::span<const Receiver> receivers);

/// Ends them at this depth in the view, fading over its last fifth. They stay as they are if nothing lies that far.
void fadeOut(std::vector<Cascade>& cascades, float distance, std::span<const Receiver> receivers);

}  // namespace wavereel
