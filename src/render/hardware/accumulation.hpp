#pragma once

#include "render/resources/bound_view.hpp"
#include "shaders/post/output.h"

namespace wavereel {

void listAccumulationPipelines(const ViewPlan& plan, int samples, gpu::PipelineList& list);

/// Tone-maps each of a picture's samples, of which it has one or four, and adds its share to `sum`.
void accumulateSamples(const BoundView& view, gpu::DeviceImage& picture, gpu::DeviceImage& sum,
                       const shader::AccumulateBlock& share);

}  // namespace wavereel
