#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "core/files.hpp"
#include "regression/commands/discovery.hpp"

// Which of the files that a search found are scenes, and which only parts of those.

namespace wavereel {

struct FoundScene {
    std::filesystem::path file;
    std::filesystem::path goldenOwner;  ///< An earlier scene with the same folder of goldens, or empty.
};

/// Both return the files that the scene reads.
using OpenScene = std::function<InputFiles(const std::filesystem::path&)>;
using VisitScene = std::function<InputFiles(const FoundScene&)>;

/// Visits each scene once, and returns the parts. `open` is for files that may be either.
std::vector<SkippedFile> visitScenes(const Discovery& found, const OpenScene& open, const VisitScene& visit);

}  // namespace wavereel
