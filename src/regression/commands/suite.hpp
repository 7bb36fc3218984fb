#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "regression/commands/result_files.hpp"
#include "regression/commands/scene_clock.hpp"
#include "regression/report/results.hpp"
#include "render/renderer.hpp"

namespace wavereel {

struct SuiteRequest {
    std::vector<std::filesystem::path> paths;    ///< Scenes, and folders to search for them.
    std::vector<std::filesystem::path> allowed;  ///< Folders that scenes may read besides their checkout.
    std::vector<std::string> excluded;           ///< Paths, with wildcards, that a search of a folder passes over.
    std::vector<std::string> filters;            ///< See `SceneChoice`.
    std::optional<Shard> shard;
    ResultPaths results;
    RendererOptions renderer;
    SceneTimeout timeout;
    bool exact = false;  ///< A tolerance of 0 for every scene.
};

struct SuiteOutcome {
    SuiteResult local;     ///< With paths as the user would type them in the working folder.
    SuiteResult portable;  ///< As in the report: with paths from the top of the checkout, and none absolute.
};

/// Removes the report and the JUnit file that `request` would replace, so that however its run ends, an earlier
/// verdict cannot pass for its own. Call it before anything that can fail.
void discardEarlierResults(const SuiteRequest& request);

/// Draws each scene's test frames on one device and compares them with its goldens, which it never writes.
/// Each scene is confined to `Checkouts::scopeOf` it.
/// A scene that is wrong becomes a result, and the rest still run. `onScene` hears of each as it ends.
/// Throws InputError if there is nothing to test (an empty shard is fine) or an output is badly placed, and
/// MachineError.
SuiteOutcome runSuite(const SuiteRequest& request, const std::function<void(const SceneResult&)>& onScene = {});

}  // namespace wavereel
