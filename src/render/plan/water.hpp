#pragma once

#include "render/plan/refraction.hpp"

namespace wavereel {

/// Has the plan draw the pictures that a built-in material `readsView` for, as its item comes next, and puts them in
/// their `slots`. It adds the FLAG_ bits for them, and returns what shaders/shading/water.glsl needs besides.
/// With a `cut`, the item is its glass or a part behind that.
shader::WaterBlock requestWater(ViewPlan& plan, const DrawBatch& batch, const Cut* cut, std::span<TextureBinding> slots,
                                uint32_t& flags);

/// Likewise, for an item that only finds how much light the cut's water lets through.
shader::WaterBlock requestMedium(ViewPlan& plan, const Cut& cut, std::span<TextureBinding> slots);

}  // namespace wavereel
