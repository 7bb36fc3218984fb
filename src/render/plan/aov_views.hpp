#pragma once

#include "render/frame_plan.hpp"
#include "render/plan/view_plan.hpp"

namespace wavereel {

/// The views from which a panel's depth, normal, id and motion come. The first is the frame's own: its last depth
/// texture holds the surfaces of shaders/aov/encoding.glsl. For motion there is a second, of the scene a frame later,
/// which is drawn before it and only supplies its meshes and pictures. Throws InputError.
std::list<ViewPlan> planAovViews(const FramePlan& frame, const Panel& panel, bool checksLoops);

}  // namespace wavereel
