#pragma once

#include <vector>

#include "render/canvas.hpp"
#include "render/compute/compute_rasterizer.hpp"
#include "render/hardware_rasterizer.hpp"
#include "render/renderer.hpp"

namespace wavereel {

/// For each panel of a frame, the plan of each of its instants.
using PanelPlans = std::vector<std::vector<ViewPlan>>;

/// Needs no device, and no lock.
PanelPlans planPanels(const FramePlan& frame);

/// Records frames, from the first shadow map to the readback buffer.
class FrameRecorder {
public:
    FrameRecorder(RenderContext& context, Raster choice) : context_(context), choice_(choice) {}

    void record(gpu::Commands& commands, const FramePlan& frame, const PanelPlans& plans, PixelFormat format,
                const gpu::Slice& readback);

    int64_t hardwareViews() const { return hardwareViews_; }
    int64_t computeViews() const { return computeViews_; }

private:
    gpu::DeviceImage& drawPanel(gpu::Commands& commands, const Panel& panel, const std::vector<ViewPlan>& plans);

    RenderContext& context_;
    Raster choice_;
    HardwareRasterizer hardware_{context_};
    ComputeRasterizer compute_{context_};
    int64_t hardwareViews_ = 0;
    int64_t computeViews_ = 0;
};

}  // namespace wavereel
