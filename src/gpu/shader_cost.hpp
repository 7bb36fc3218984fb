#pragma once

#include <functional>
#include <span>

#include "gpu/pipeline_spec.hpp"

namespace wavereel::gpu {

/// What a draw gives a stage.
struct ShaderInputs {
    const Constants& constants;
    /// The uniform buffer at a binding of the pushed set; empty if there is none.
    std::function<std::span<const std::byte>(uint32_t binding)> uniformsAt;
};

/// The rounds that a loop is taken to make if no counter bounds it.
constexpr double openLoopRounds = 16384;

/// The most scalar operations that one invocation of an inlined stage may take. Every branch counts, unless the inputs
/// rule it out, and every loop runs to the bound of its counter. It needs no device, and any thread may call it.
double operationsOf(const ShaderStage& stage, const ShaderInputs& inputs);

}  // namespace wavereel::gpu
