#pragma once

#include <cstdint>

namespace wavereel {

/// What this process may use, which in a container or a Slurm job is less than the machine has.
struct Machine {
    int cores = 1;
    int64_t memoryBytes = 0;
};

/// From the affinity mask, free memory and the limits of our control groups.
Machine thisMachine();

/// How many tasks to run at once, if each computes on `threads` threads and holds `bytes`. At least one.
int tasksAtOnce(const Machine& machine, int threads, int64_t bytes);

}  // namespace wavereel
