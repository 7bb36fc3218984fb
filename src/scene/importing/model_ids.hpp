#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>

#include "unity/serialized/value.hpp"

namespace wavereel::importing {

/// The ids that Unity gives the objects in a model file. Until 2018 it counted them, and kept a table by name in the
/// .meta file. Since then an id is a hash of the object's type and path, unless that table has it.
class ModelIds {
public:
    /// `importer` is the .meta file's ModelImporter.
    explicit ModelIds(const unity::Value& importer);

    static constexpr std::string_view rootName = "//RootNode";

    /// Until 2017.3, Unity cut a mesh of over 65,535 vertices into parts, named so. The first stands for them all.
    static constexpr std::string_view meshPartMark = "_MeshPart";

    /// The path of the model's root. A child's adds a slash and its name.
    std::string rootPath() const;

    /// For a GameObject or one of its components. Namesakes get their ids in the order in which they ask.
    int64_t ofObject(std::string_view type, const std::string& name, const std::string& path);

    /// Likewise for a Mesh, a Material or an AnimationClip.
    int64_t ofAsset(std::string_view type, const std::string& name);

    /// Whether the table has an id left for such an object.
    bool lists(std::string_view type, const std::string& name) const;

    /// The name under which the table has a Mesh; null if it has none of that id.
    const std::string* listedMesh(int64_t id) const;

private:
    void list(int64_t classNumber, int64_t id, const std::string& name);
    int64_t take(std::string_view type, const std::string& name, const std::string& path);

    bool isSecondGeneration_;
    std::map<std::pair<std::string_view, std::string>, std::deque<int64_t>> listed_;  ///< By type and name.
    std::map<int64_t, std::string> meshes_;
    std::map<std::string, int> hashed_;  ///< How often each text was.
};

}  // namespace wavereel::importing
