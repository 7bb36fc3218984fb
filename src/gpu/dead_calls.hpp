#pragma once

#include <vector>

#include "gpu/pipeline_spec.hpp"

namespace wavereel::gpu {

/// A module's words without the calls that these constants rule out. lavapipe inlines every call before it drops dead
/// branches, so each feature of a program would otherwise slow the start of scenes that do not use it.
std::vector<uint32_t> withoutDeadCalls(std::string_view spirv, const Constants& constants);

}  // namespace wavereel::gpu
