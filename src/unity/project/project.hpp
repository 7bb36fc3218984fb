#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "core/files.hpp"
#include "unity/serialized/serialized_file.hpp"

namespace wavereel::unity {

/// The Unity project or package that holds a file, or else that file's folder. Each of its files is read once, through
/// `inputs`, and what is returned lives as long as this does. With no file, it finds nothing. The index of GUIDs is
/// shared through `inputs`, so a further Project costs little.
class Project {
public:
    Project(const std::filesystem::path& file, InputFiles& inputs);
    ~Project();
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;

    /// The absolute folder that holds "Assets"; empty outside a project.
    const std::filesystem::path& root() const;

    /// The asset whose .meta file has this GUID, though only the .meta file may be left of it. Empty if there is none.
    /// Throws InputError for a project that is too large to search.
    std::filesystem::path find(const std::string& guid);

    /// The nearest file that has this name, for when a GUID is lost. Empty if there is none.
    std::filesystem::path findNamed(const std::string& fileName);

    /// Throws InputError.
    const SerializedFile& read(const std::filesystem::path& asset);

    /// Empty without a .meta file.
    std::string guidOf(const std::filesystem::path& asset);

    /// The importer's map in the asset's .meta file, whose key is such as "TextureImporter"; empty without one.
    const Value& importSettings(const std::filesystem::path& asset);

    /// The fields of the object in ProjectSettings/NAME.asset; empty without one.
    const Value& settings(const std::string& name);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wavereel::unity
