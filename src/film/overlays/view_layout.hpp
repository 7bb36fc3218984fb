#pragma once

#include <span>
#include <vector>

#include "film/drawing/canvas.hpp"
#include "scene/description/presentation.hpp"

namespace wavereel {

/// Where a view lies in one frame.
struct ViewPlace {
    int index = -1;           ///< In the scene's `views`; -1 for the scene's own picture.
    Box box;                  ///< On whole pixels.
    glm::vec3 edge{0, 0, 1};  ///< As `Panel::edge`.
    float opacity = 1;
};

/// The views that show at a time, bottom first: the scene's own picture unless a split screen hides it, the parts of
/// the split screen, the wipes, and then the others.
std::vector<ViewPlace> placeViews(std::span<const SceneView> views, std::span<const Box> insets, Size frame,
                                  double time);

/// Of one view, at a time when it shows. `insets` has a box for each view.
Box boxOfView(std::span<const SceneView> views, size_t index, std::span<const Box> insets, Size frame, double time);

/// Where a view with an `inset` lies if nothing is in its way.
Box insetBox(const SceneView& view, Size frame);

}  // namespace wavereel
