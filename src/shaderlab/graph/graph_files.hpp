#pragma once

#include <optional>

#include "core/files.hpp"
#include "shaderlab/shader.hpp"
#include "unity/project/project.hpp"

namespace wavereel::shaderlab::graph {

/// The files of its Unity project that a graph names.
class GraphFiles {
public:
    /// Of the project or package that holds `file`, or else of its folder. With no file, it finds nothing.
    GraphFiles(const std::filesystem::path& file, InputFiles& inputs) : project_(file, inputs), inputs_(inputs) {}

    /// Empty if there is none. Throws InputError for a project that is too large to search.
    std::filesystem::path find(const std::string& guid) { return project_.find(guid); }

    /// The nearest sub graph whose file has this name, for when its GUID is lost. Empty if there is none.
    std::filesystem::path findSubGraphNamed(const std::string& name) {
        return project_.findNamed(name + ".shadersubgraph");
    }

    /// With its import settings.
    std::optional<DefaultImage> findImage(const std::string& guid);

    /// Throws InputError.
    std::string read(const std::filesystem::path& path);

private:
    unity::Project project_;
    InputFiles& inputs_;
};

}  // namespace wavereel::shaderlab::graph
