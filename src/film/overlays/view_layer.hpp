#pragma once

#include <span>
#include <vector>

#include "film/layout/occupancy.hpp"
#include "film/loading/reel_context.hpp"
#include "film/overlays/view_trim.hpp"

namespace wavereel {

/// A scene's views: where its insets and labels lie.
class ViewLayer {
public:
    /// Mistakes go to the context. The views and the typesetter must outlive the layer.
    ViewLayer(std::span<const SceneView> views, const Typesetter& typesetter, const ReelContext& context);

    bool empty() const { return views_.empty(); }

    /// Moves labels and insets clear of what is there, and claims their room.
    void arrange(Occupancy& occupancy, Diagnostics& warnings);

    /// Takes the places of the same views in another frame, whose pixels are `scale` of these.
    void arrangeLike(const ViewLayer& model, glm::vec2 scale);

    std::vector<ViewPlace> placesAt(double time) const { return placeViews(views_, insets_, frame_, time); }

    void drawTrim(const Canvas& canvas, std::span<const ViewPlace> places) const {
        drawViewTrim(canvas, views_, labels_, places);
    }

    Hash hash() const;

private:
    std::vector<Claim> arrangeLabel(size_t index, const Occupancy& occupancy);
    void arrangeInset(size_t index, Occupancy& occupancy, Diagnostics& warnings);

    std::span<const SceneView> views_;
    Size frame_;
    std::vector<ViewLabel> labels_;
    std::vector<Box> insets_;  ///< One for each view; empty for those that are none.
};

}  // namespace wavereel
