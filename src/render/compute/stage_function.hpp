#pragma once

#include <string>
#include <vector>

#include "gpu/pipeline_spec.hpp"

namespace wavereel {

/// A vertex or fragment stage, rewritten as a function that a kernel calls. In place of the graphics pipeline's inputs,
/// outputs, derivatives and discarding, it calls the functions of shaders/raster/fragment_stage.glsl.
struct StageFunction {
    std::vector<uint32_t> spirv;  ///< A library that exports `runStage`.
    uint32_t locations = 0;       ///< A bit for each that it reads.
    uint32_t traits = 0;          ///< Of TRAIT_DERIVATIVES, TRAIT_DISCARDS and TRAIT_OWN_DEPTH.
    std::string obstacle;         ///< What it uses that a kernel cannot give it. Unless this is empty, all else is.
};

/// Made once and then kept. Any thread may call this.
const StageFunction& functionOf(const gpu::ShaderStage& stage);

}  // namespace wavereel
