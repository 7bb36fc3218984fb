#pragma once

#include "render/compute/choice.hpp"
#include "render/frame/canvas.hpp"
#include "render/raster_use.hpp"
#include "render/resources/rasterizer.hpp"

namespace wavereel {

/// Records frames, from the first texture camera to the readback buffer.
class FrameRecorder {
public:
    FrameRecorder(RenderContext& context, Raster choice) : context_(context), choice_(choice, context.device) {}

    /// Chooses each view's rasteriser, estimates its items' costs, and makes every pipeline that `record` will bind.
    /// Any thread may call this at any time.
    RasterUse prepare(const FramePlan& frame, std::vector<PanelPlan>& panels, PixelFormat format) const;

    /// One thread at a time, in the order of submission. Returns what to look at once the frame is drawn.
    LoopAlarms record(gpu::Commands& commands, const FramePlan& frame, const std::vector<PanelPlan>& panels,
                      PixelFormat format, const gpu::Slice& readback, const gpu::Slice& aovReadback);

    /// The same two for views that belong to no panel, and each choose their own rasteriser: a simulation's steps.
    RasterUse prepareApart(std::span<ViewPlan* const> views) const;
    void recordApart(gpu::Commands& commands, LoopAlarms& alarms, std::span<ViewPlan* const> views);

private:
    void prepareTogether(std::span<ViewPlan* const> outer, gpu::PipelineList& list, RasterUse& use,
                         bool needsHardware = false) const;
    void listPipelines(const ViewPlan& view, gpu::PipelineList& list) const;
    gpu::DeviceImage* recordView(gpu::Commands& commands, LoopAlarms& alarms, const ViewPlan& plan,
                                 gpu::DeviceImage* picture);
    gpu::DeviceImage* recordBound(BoundView& view, LoopAlarms& alarms, gpu::DeviceImage* picture);
    void recordAovs(gpu::Commands& commands, LoopAlarms& alarms, const FramePlan& frame,
                    const std::vector<PanelPlan>& panels, const gpu::Slice& readback);

    RenderContext& context_;
    RasterChoice choice_;
};

}  // namespace wavereel
