#pragma once

#include "render/resources/bound_view.hpp"
#include "shaders/post/output.h"

namespace wavereel {

gpu::PipelineSpec accumulationPipeline(const ViewPlan& plan, int samples);

/// Tone-maps each of a picture's samples, of which it has one or four, and adds its share to `sum`.
void accumulateSamples(const BoundView& view, gpu::DeviceImage& picture, gpu::DeviceImage& sum,
                       const shader::AccumulateBlock& share);

}  // namespace wavereel
