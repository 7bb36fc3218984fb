#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace wavereel::shaderlab {

/// Rewrites a finished module so that it stores 1 in the storage buffer at `loopAlarmBinding` if an invocation gets
/// past a loop without having taken any of the loop's exits. That happens only where a driver cuts the loop short.
///
/// A fragment stage that stores runs before the depth test, for hidden pixels too. `earlyTests` puts the test first
/// again, unless the module itself discards or writes depth or coverage.
std::vector<uint32_t> withLoopCheck(std::span<const uint32_t> module, bool earlyTests);

}  // namespace wavereel::shaderlab
