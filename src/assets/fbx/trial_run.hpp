#pragma once

#include <functional>

namespace wavereel {

/// Runs `work` in a child process, which prints nothing and whose results are lost. Returns false if it crashes,
/// aborts or uses more than `cpuSeconds`. It must not need a lock that another thread may hold.
bool survivesTrialRun(const std::function<void()>& work, int cpuSeconds);

}  // namespace wavereel
