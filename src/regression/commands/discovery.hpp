#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "regression/report/checkout.hpp"
#include "regression/report/results.hpp"

namespace wavereel {

/// What some paths hold. Each file is in one list, once, however many paths lead to it.
struct Discovery {
    /// Files that were named, have a `test` key or goldens, or cannot be read: a broken scene must not drop out.
    std::vector<std::filesystem::path> scenes;
    /// Other files that look like scenes. Each is one, unless a tested scene turns out to use it.
    std::vector<std::filesystem::path> scenesOrParts;
    std::vector<SkippedFile> skipped;
    /// What would have been tested, but for an exclusion.
    std::vector<std::filesystem::path> excluded;
    /// Those in the searched folders, and those of the named scenes.
    std::vector<std::filesystem::path> goldens;
};

/// An exclusion is a file or folder, in which `*` and `?` are wildcards; a file that is named is never excluded.
/// Throws InputError for a path that does not exist or holds no scene, and for a folder that cannot be read.
Discovery discoverScenes(std::span<const std::filesystem::path> paths, std::span<const std::string> exclusions,
                         const Checkouts& checkouts);

}  // namespace wavereel
