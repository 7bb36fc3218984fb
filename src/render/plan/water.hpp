#pragma once

#include "render/plan/view_plan.hpp"

namespace wavereel {

/// Has the plan draw the pictures that a built-in material `readsView` for, as its item comes next, and puts them in
/// their `slots`. It adds the FLAG_ bits for them, and returns what shaders/shading/water.glsl needs besides.
shader::WaterBlock requestWater(ViewPlan& plan, const DrawBatch& batch, std::span<TextureBinding> slots,
                                uint32_t& flags);

}  // namespace wavereel
