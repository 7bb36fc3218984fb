#pragma once

#include <map>
#include <optional>

#include "core/files.hpp"
#include "shaderlab/shader.hpp"

namespace wavereel::shaderlab::graph {

/// Finds a Unity project's files as Unity does: by the GUID in the .meta file beside each.
class AssetIndex {
public:
    /// Of the project or package that holds `file`, or else of its folder. With no file, it finds nothing.
    AssetIndex(std::filesystem::path file, InputFiles& inputs) : file_(std::move(file)), inputs_(inputs) {}

    /// Empty if there is none. Throws InputError for a project that is too large to search.
    std::filesystem::path find(const std::string& guid);

    /// The nearest sub graph whose file has this name, for when its GUID is lost. Empty if there is none.
    std::filesystem::path findSubGraphNamed(const std::string& name);

    /// With its import settings.
    std::optional<DefaultImage> findImage(const std::string& guid);

    /// Throws InputError.
    std::string read(const std::filesystem::path& path);

private:
    /// Returns whether any folder was left.
    bool listMoreFiles();

    std::filesystem::path file_;
    InputFiles& inputs_;
    size_t listedGroups_ = 0;
    std::vector<std::filesystem::path> unread_;               ///< The nearest to `file_` are last.
    std::map<std::string, std::filesystem::path> metaFiles_;  ///< By GUID.
    std::map<std::string, std::filesystem::path> subGraphs_;  ///< By name.
};

}  // namespace wavereel::shaderlab::graph
