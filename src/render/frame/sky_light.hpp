#pragma once

#include "render/resources/bound_view.hpp"

// Panoramas that the device makes, and the sky's harmonics. All leave their images ready to be sampled.

namespace wavereel {

void listSkyLightPipelines(const ViewPlan& plan, gpu::PipelineList& list);

/// Fills panoramas from six pictures that are drawn, along +X, -X, +Y, -Y, +Z and -Z.
void unwrapFaces(const BoundView& view, std::span<const gpu::ImageSpec> faces, bool bottomRowFirst,
                 const Panoramas& target);

void unwrapCube(const BoundView& view, const StoredTexture& cube, const Panoramas& target);

/// Writes the sky's harmonics into the view's block.
void gatherHarmonics(const BoundView& view);

/// The sky's provenance with more numbers, and with the rasteriser, each of which has images of its own.
template <class... Values>
std::optional<gpu::Provenance> skyProvenanceWith(const ViewPlan& plan, const Values&... values) {
    std::optional<gpu::Provenance> provenance = plan.skyProvenance;
    if (provenance) provenance->add(plan.inCompute, values...);
    return provenance;
}

}  // namespace wavereel
