#pragma once

#include "render/hardware/draws.hpp"

// A layer group, drawn with the device's graphics pipeline.

namespace wavereel {

void listLayerPipelines(std::span<const DrawItem> items, const DrawTarget& target, gpu::PipelineList& list);

/// Call it outside `beginDrawing`. The targets must hold their samples, and with four their depth must be one that can
/// be sampled. Nothing is resolved.
void drawLayerGroup(const BoundView& view, const LayerGroup& group, const gpu::Targets& targets,
                    const DrawTarget& target, const shader::PassBlock& block);

}  // namespace wavereel
