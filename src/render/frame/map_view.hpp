#pragma once

#include "render/resources/bound_view.hpp"

namespace wavereel {

gpu::PipelineSpec mapViewPipeline(const ViewPlan& plan);

/// The picture of a view that shows a light's maps or a projector's cookie.
gpu::DeviceImage& showMap(const BoundView& view);

}  // namespace wavereel
