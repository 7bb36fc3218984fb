#pragma once

#include <string>
#include <vector>

namespace wavereel {

/// Gets rid of work that is stuck. No thread can be stopped from outside, but `exec` ends them all, and with their
/// descriptors go their locks and their work on a GPU. So the program runs its own command line again in the same
/// process, and is handed what it had got done. Whoever started it still has one process to signal and to wait for.
class Restart {
public:
    /// `main` calls this before it changes the environment.
    static void noteStart();

    /// Make it before any thread starts, and after any `catchInterrupts`. Throws MachineError.
    Restart();

    /// What `again` was given, once; empty if the program has not been restarted.
    std::string takeState();

    /// Any thread may call this. Files that were being written are removed. If it fails, the process ends.
    [[noreturn]] void again(const std::string& state) const;

private:
    std::string state_;
    std::vector<int> inherited_;  ///< The descriptors that the program was started with.
};

}  // namespace wavereel
