#pragma once

#include <set>

#include "gpu/device.hpp"
#include "render/options.hpp"
#include "render/plan/view_plan.hpp"

namespace wavereel {

/// Whether a card gives so little of its chip to rasterising that compute shaders draw faster.
bool favorsCompute(std::string_view deviceName);

/// Which rasteriser draws a view on one device.
class RasterChoice {
public:
    RasterChoice(Raster wanted, const gpu::Device& device);

    /// A view with an item that compute cannot draw always takes the hardware's. Where compute was the first choice,
    /// why it is not the last goes into `reasons`.
    /// Throws MachineError if `Raster::Compute` is asked of a device that cannot do it.
    bool drawsInCompute(const ViewPlan& plan, std::set<std::string>& reasons) const;

private:
    Raster wanted_;
    const gpu::Device& device_;
    std::string kernelsLack_;
};

}  // namespace wavereel
