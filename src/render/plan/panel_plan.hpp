#pragma once

#include "render/frame_plan.hpp"
#include "render/plan/mark_pieces.hpp"
#include "render/plan/view_plan.hpp"

namespace wavereel {

/// The views that make one panel's picture: one for each instant, and with a shutter one more for the effects.
struct PanelPlan {
    const Panel* panel = nullptr;
    std::list<ViewPlan> views;
    const ViewPlan* middle = nullptr;  ///< Of the instants.
    MarkPieces marks;                  ///< The panel's own, and the outlines of frusta.
    std::list<ViewPlan> aovViews;      ///< As `planAovViews` gives them, if it has `aovInstants`.
};

/// The panels that have any pixels. Needs no device and no lock. Throws InputError.
std::vector<PanelPlan> planPanels(const FramePlan& frame, bool checksLoops = false,
                                  PixelFormat output = PixelFormat::Rgba);

}  // namespace wavereel
