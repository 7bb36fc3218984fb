#pragma once

#include "render/resources/bound_view.hpp"

namespace wavereel {

void listParticlePipelines(const ViewPlan& plan, gpu::PipelineList& list);

/// Has the device make the mesh of each batch of particles that the view or its maps draw. All views write the same
/// buffers, so no other may be recorded between this and the view's last draw. Only a view that follows an earlier one
/// has buffers of its own.
void makeParticleMeshes(BoundView& view);

}  // namespace wavereel
