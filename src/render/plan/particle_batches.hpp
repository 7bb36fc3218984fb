#pragma once

#include "core/image.hpp"
#include "render/plan/draw_list.hpp"
#include "scene/state/particles_state.hpp"

// Where an emitter's particles go among a view's batches. Each batch of them becomes one mesh, in world space.

namespace wavereel {

/// Whether a blended surface in this box hides an emitter from the camera, and so has to be drawn after it. Other
/// surfaces go first: a fountain must be drawn over its pond, wherever their middles are.
bool screensParticles(const Bounds& surface, const ParticlesState& particles, const ViewCamera& camera);

/// The batch's box, without the corners of particles that dip under their floor. So spray that ends at a pond's surface
/// lies wholly over it.
Bounds boxOverFloor(const DrawBatch& batch);

/// Cuts each batch of particles into as many as keep every mesh within the least storage buffer that Vulkan allows.
void splitParticleBatches(std::vector<DrawBatch>& batches);

/// The order that the batch's particles need: none, unless their material's blending depends on it.
ParticleOrder orderOf(const DrawBatch& batch);

/// About how many pixels a batch of them covers, each layer counted.
double coveredByParticles(const DrawBatch& batch, const glm::mat4& clipFromWorld, Size target);

}  // namespace wavereel
