#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace wavereel {

/// What this process may use, which in a container or a Slurm job is less than the machine has.
struct Machine {
    int cores = 1;
    int64_t memoryBytes = 0;
};

/// Lowered to the limits of our control groups, as `proc` and `sys` under `root` tell them.
Machine withinControlGroups(Machine machine, const std::filesystem::path& root);

/// From the affinity mask, free memory and the limits of our control groups.
Machine thisMachine();

/// How many tasks to run at once, if each computes on `threads` threads and holds `bytes`. At least one.
int tasksAtOnce(const Machine& machine, int threads, int64_t bytes);

/// The words that this process was started with. Unlike `main`'s arguments, they go with /proc/self/exe also where that
/// is an `ld.so` that was told to run us. Throws std::system_error.
std::vector<std::string> startingCommand();

}  // namespace wavereel
