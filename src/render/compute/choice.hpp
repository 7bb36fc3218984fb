#pragma once

#include "gpu/device.hpp"
#include "render/options.hpp"
#include "render/plan/view_plan.hpp"

namespace wavereel {

/// Whether a card gives so little of its chip to rasterising that compute shaders draw faster.
bool favorsCompute(std::string_view deviceName);

/// Which rasteriser draws a view. One with an item that compute cannot draw always takes the hardware's.
/// Throws MachineError if `Raster::Compute` is asked of a device that cannot do it.
bool drawsInCompute(Raster choice, const gpu::Device& device, const ViewPlan& plan);

}  // namespace wavereel
