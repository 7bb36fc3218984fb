#pragma once

#include "render/compute/dispatcher.hpp"

// Passes without depth, such as copies and image effects: a plain dispatch for each item.

namespace wavereel {

void listScreenPipelines(const DrawPass& pass, gpu::PipelineList& list);

void drawScreenPass(const BoundView& view, ItemGeometry& geometry, const DrawPass& pass);

}  // namespace wavereel
