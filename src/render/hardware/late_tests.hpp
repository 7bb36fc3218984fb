#pragma once

#include "gpu/pipeline_spec.hpp"

// With four samples, lavapipe shades both halves of each 4x4 block that a triangle touches, though small triangles
// often cover nothing of one. It passes over such a half only where depth is tested after the shader, as it must be for
// a shader that stores. It never spares a hidden pixel either way, so nothing is lost.

namespace wavereel {

constexpr uint32_t idleStoreBinding = 31;  ///< In set 1.

/// The program with a fragment stage that stores to that binding, but only in helper invocations, whose stores have no
/// effect. Made once and then kept. Any thread may call this.
const gpu::Program& withLateTests(const gpu::Program& program);

}  // namespace wavereel
