#pragma once

#include "render/plan/panel_plan.hpp"
#include "render/resources/context.hpp"

namespace wavereel {

/// A frame's `AovPlanes` as they are put together, panel by panel.
class AovCanvas {
public:
    static void listPipelines(const FramePlan& frame, gpu::PipelineList& list);

    /// Of the buffer that holds the planes.
    static size_t bytesOf(Size size, const AovSet& aovs);
    static AovPlanes planesIn(const gpu::Slice& buffer, Size size, const AovSet& aovs);

    /// It starts with no surface anywhere.
    AovCanvas(RenderContext& context, gpu::Commands& commands, const FramePlan& frame);

    /// Its `aovViews` must have been drawn last.
    void place(const PanelPlan& plan);

    void copyTo(const gpu::Slice& target);

private:
    RenderContext& context_;
    gpu::Commands& commands_;
    const FramePlan& frame_;
    gpu::Slice planes_;
};

}  // namespace wavereel
