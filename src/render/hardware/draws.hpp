#pragma once

#include "render/resources/bound_view.hpp"

// Items as draw calls of the device's graphics pipeline.

namespace wavereel {

/// What a run of items is drawn into.
struct DrawTarget {
    gpu::TargetFormats formats;
    uint32_t softwareFlags = 0;  ///< For the programs that obey them.
    bool packsShorts = false;    ///< As in the `ViewPlan`.
};

void listItemPipelines(std::span<const DrawItem> items, const DrawTarget& target, gpu::PipelineList& list);

/// The items must be bound, and drawing begun. Each gets `more` beside its own descriptors.
void drawItems(const BoundView& view, std::span<const DrawItem> items, const DrawTarget& target,
               const shader::PassBlock& block, const gpu::Descriptors& more = {});

}  // namespace wavereel
