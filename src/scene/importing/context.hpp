#pragma once

#include <filesystem>

#include "assets/asset_cache.hpp"
#include "scene/document/json.hpp"
#include "unity/project/project.hpp"

namespace wavereel::importing {

/// What turning a Unity project's files into a scene's JSON works with.
struct Context {
    unity::Project& project;
    AssetCache& assets;
    InputFiles& inputs;
    Diagnostics& diagnostics;
    MissingFiles missing = MissingFiles::Warn;
    /// What the JSON's paths are relative to. If it is empty, they are left as the project gives them.
    std::filesystem::path folder;

    /// A file, as the JSON names it.
    Json pathTo(const std::filesystem::path& file) const;
};

}  // namespace wavereel::importing
