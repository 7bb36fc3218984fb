#pragma once

#include <filesystem>
#include <vector>

namespace wavereel {

/// The hidden names of every `AtomicFile` that is being written, for a program that is about to end its threads
/// without their destructors, and must then remove those files. From now on, a thread that begins or drops one sleeps.
std::vector<std::filesystem::path> abandonUnfinishedFiles();

}  // namespace wavereel
