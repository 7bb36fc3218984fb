#pragma once

#include "render/frame/canvas_format.hpp"
#include "render/plan/panel_plan.hpp"
#include "render/resources/context.hpp"

namespace wavereel {

void listMarkPipelines(const MarkPieces& marks, CanvasFormat canvas, gpu::PipelineList& list);

/// Over the panel, which must be the last that was drawn and placed.
void drawMarks(RenderContext& context, gpu::Commands& commands, const PanelPlan& plan, gpu::DeviceImage& canvas,
               CanvasFormat format);

}  // namespace wavereel
