#pragma once

#include <span>
#include <vector>

#include "film/overlays/view_layout.hpp"

namespace wavereel {

struct ViewLabel {
    Chip chip;
    float shift = 0;  ///< Pixels down from its anchor.
};

/// Throws as `layOutText` does.
Chip labelOfView(const SceneView& view, Size frame, const Typesetter& typesetter);

/// For a wipe, the corner that it covers first; for the picture under one, the corner that it covers last.
Anchor anchorOfLabel(const SceneView& view, std::span<const SceneView> views);

/// The part of a view's box that its label is anchored in.
Box roomOfLabel(const SceneView& view, const Box& box, Size frame);

/// Draws the lines between views, the frames around them, and their `labels`, of which there is one for each view.
void drawViewTrim(const Canvas& canvas, std::span<const SceneView> views, std::span<const ViewLabel> labels,
                  std::span<const ViewPlace> places);

}  // namespace wavereel
