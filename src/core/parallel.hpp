#pragma once

#include <cstddef>
#include <functional>

namespace wavereel {

/// Calls `work` with each index below `count`, on as many threads as there are cores, and waits for all.
/// If calls throw, the exception of the lowest index is rethrown, so that errors do not depend on timing.
void forEachInParallel(size_t count, const std::function<void(size_t)>& work);

}  // namespace wavereel
