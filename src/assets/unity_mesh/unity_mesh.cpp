#include <algorithm>

#include "assets/mesh/geometry.hpp"
#include "assets/reading/model_formats.hpp"
#include "assets/unity_mesh/sub_meshes.hpp"
#include "unity/serialized/serialized_file.hpp"

namespace wavereel {
namespace {

/// The one that Unity shows for the file is first.
std::vector<unity::SerializedObject> meshObjectsIn(std::string_view bytes, const ModelFiles& files) {
    constexpr int64_t mainMesh = 4300000;
    std::vector<unity::SerializedObject> objects = unity::parseSerializedFile(bytes, files.where().file).objects;
    std::erase_if(objects, [](const unity::SerializedObject& object) { return object.type != "Mesh"; });
    if (objects.empty()) throw InputError("the file holds no mesh");
    std::ranges::stable_partition(objects, [](const unity::SerializedObject& object) { return object.id == mainMesh; });
    return objects;
}

int64_t trianglesOfMeshes(const std::vector<unity::SerializedObject>& meshes) {
    double triangles = 0;
    for (const unity::SerializedObject& mesh : meshes) triangles += unity_mesh::triangleCountOf(mesh.fields);
    checkTriangleCount(triangles);
    return static_cast<int64_t>(triangles);
}

std::vector<ModelPart> partsOfMesh(const unity::SerializedObject& object, const ModelFiles& files) {
    try {
        std::vector<ModelPart> parts;
        for (Mesh& mesh : unity_mesh::subMeshesOf(object.fields)) {
            parts.push_back({std::make_shared<const Mesh>(std::move(mesh)), static_cast<int>(parts.size())});
        }
        return parts;
    } catch (const InputError& failure) {
        throw InputError({files.where().file, object.line},
                         fmt::format("cannot read the mesh {}: {}", object.id, failure.diagnostics().front().message));
    }
}

}  // namespace

ModelTree loadUnityMeshTree(std::string_view bytes, ModelFiles& files) {
    const std::vector<unity::SerializedObject> meshes = meshObjectsIn(bytes, files);
    trianglesOfMeshes(meshes);
    ModelTree tree;
    for (const unity::SerializedObject& mesh : meshes) {
        const std::vector<ModelPart> parts = partsOfMesh(mesh, files);
        while (tree.materials.size() < parts.size())
            tree.materials.push_back({.name = std::to_string(tree.materials.size())});
        const auto node = static_cast<int>(tree.nodes.size());
        addMeshNode(tree, std::to_string(mesh.id), parts);
        tree.nodes.back().isHidden = node > 0;
        if (const std::string& name = mesh.fields["m_Name"].text; !name.empty()) tree.nodeWithMesh.emplace(name, node);
    }
    return tree;
}

Model loadUnityMesh(std::string_view bytes, ModelFiles& files) {
    ModelTree tree = loadUnityMeshTree(bytes, files);
    tree.meshNames = meshNamesOf(tree.nodes);
    return modelOf(tree, {}, false);
}

int64_t countUnityMeshTriangles(std::string_view bytes, ModelFiles& files) {
    return trianglesOfMeshes(meshObjectsIn(bytes, files));
}

}  // namespace wavereel
