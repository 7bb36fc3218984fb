#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "scene/document/json.hpp"
#include "scene/document/load_context.hpp"
#include "unity/project/project.hpp"

namespace wavereel::importing {

struct ImportedModel;  // scene/importing/imported_model.hpp

/// What turning a Unity project's files into a scene's JSON works with.
struct Context : LoadContext {
    unity::Project& project;
    /// What the JSON's paths are relative to. If it is empty, they are left as the project gives them.
    std::filesystem::path folder;
    std::map<std::filesystem::path, std::shared_ptr<const ImportedModel>> models;  ///< Those that are read so far.
    /// Those that the JSON names. While they are held, `assets` does not decode them again.
    std::map<std::filesystem::path, std::shared_ptr<const Texture>> images;

    /// Adds to `diagnostics`. Once those are many, only the first error is still added.
    void report(Diagnostic diagnostic) const;

    /// A file, as the JSON names it.
    Json pathTo(const std::filesystem::path& file) const;
};

}  // namespace wavereel::importing
