#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "regression/results.hpp"
#include "render/renderer.hpp"

namespace wavereel {

struct SuiteRequest {
    std::vector<std::filesystem::path> paths;  ///< Scenes, and folders to search for them.
    std::filesystem::path report;              ///< A folder to write, or empty.
    std::filesystem::path junit;               ///< A file to write, or empty.
    RendererOptions renderer;
    bool exact = false;  ///< A tolerance of 0 for every scene.
};

/// Draws each scene's test frames on one device and compares them with its goldens, which it never writes.
/// A scene that is wrong becomes a result, and the rest still run. `onScene` hears of each as it ends.
/// Throws InputError if there is nothing to test or an output is badly placed, and MachineError.
SuiteResult runSuite(const SuiteRequest& request, const std::function<void(const SceneResult&)>& onScene = {});

}  // namespace wavereel
