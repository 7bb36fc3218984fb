#pragma once

#include <map>

#include "scene/importing/context.hpp"

namespace wavereel::importing {

/// An object that something refers to, which may be lost.
struct Asset {
    unity::Reference reference;
    std::filesystem::path file;  ///< Empty if no file of the project has the GUID.

    bool isNull() const { return reference.isNull(); }
    bool isPresent() const;
    auto operator<=>(const Asset&) const = default;
};

/// The objects in a project's files. A model file holds those that Unity's importer would make of it.
class AssetFiles {
public:
    explicit AssetFiles(Context& context) : context_(context) {}

    Context& context() const { return context_; }

    /// What a reference that is written in `holder` means.
    Asset locate(const unity::Reference& reference, const std::filesystem::path& holder);

    /// Throws InputError.
    const unity::SerializedFile& objectsIn(const std::filesystem::path& file);

    /// Null if the file or the object is lost. Throws InputError for a file that cannot be read.
    const unity::SerializedObject* find(const Asset& asset);

    /// The same object's fields, which are empty if it is lost.
    const unity::Value& fieldsOf(const Asset& asset);

    /// Why an asset cannot be had, such as `the material "Red.mat" is missing`.
    std::string whyLost(const Asset& asset, std::string_view kind);

private:
    Context& context_;
    std::map<std::filesystem::path, unity::SerializedFile> models_;
    std::map<std::filesystem::path, std::map<int64_t, const unity::SerializedObject*>> indices_;
};

/// The project that holds a file, with all that reading it takes.
struct OpenProject {
    OpenProject(const std::filesystem::path& file, const LoadContext& load, std::filesystem::path folder = {})
        : project(file, load.inputs), context{load, project, std::move(folder)}, files(context) {}

    unity::Project project;
    Context context;
    AssetFiles files;
};

}  // namespace wavereel::importing
