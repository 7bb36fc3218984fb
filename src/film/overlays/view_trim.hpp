#pragma once

#include <span>
#include <vector>

#include "film/overlays/view_layout.hpp"

namespace wavereel {

/// Throws as `layOutText` does.
Chip labelOfView(const SceneView& view, Size frame, const Typesetter& typesetter);

/// The room that insets and labels take.
std::vector<Claim> claimsOfViews(std::span<const SceneView> views, Size frame);

/// Draws the lines between views, the frames around them, and their `labels`, of which there is one for each view.
void drawViewTrim(const Canvas& canvas, std::span<const SceneView> views, std::span<const Chip> labels,
                  std::span<const ViewPlace> places);

}  // namespace wavereel
