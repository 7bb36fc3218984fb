#pragma once

#include "gpu/pipeline_spec.hpp"

// What a user's fragment stage does to the pixels that its triangles cover.

namespace wavereel {

bool discardsFragments(const gpu::ShaderStage& stage);
bool writesOwnDepth(const gpu::ShaderStage& stage);

/// A stage that gives a colour, rewritten to give none, and to cover only where that colour is at least half opaque.
gpu::ShaderStage alphaTestedStage(const gpu::ShaderStage& stage);

}  // namespace wavereel
