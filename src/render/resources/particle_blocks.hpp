#pragma once

#include "render/plan/camera.hpp"
#include "scene/state/particles_state.hpp"
#include "shaders/particles/particles.h"

namespace wavereel {

/// Particles as the kernels in shaders/particles read them.
struct ParticleBlocks {
    std::vector<shader::EmitterBlock> emitters;
    std::vector<shader::CohortBlock> cohorts;
    std::vector<shader::RampKeyBlock> keys;
};

ParticleBlocks particleBlocksOf(const ParticlesState& particles, const ViewCamera& camera);

}  // namespace wavereel
