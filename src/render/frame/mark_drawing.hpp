#pragma once

#include "render/plan/panel_plan.hpp"
#include "render/resources/context.hpp"

namespace wavereel {

void listMarkPipelines(const MarkPieces& marks, VkFormat canvas, gpu::PipelineList& list);

/// Over the panel, which must be the last that was drawn and placed. `format` is that of the canvas's raw view.
void drawMarks(RenderContext& context, gpu::Commands& commands, const PanelPlan& plan, gpu::DeviceImage& canvas,
               VkFormat format);

}  // namespace wavereel
