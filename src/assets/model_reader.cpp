#include "assets/model_reader.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "assets/asset_cache.hpp"
#include "assets/file_signature.hpp"
#include "assets/obj/obj_parser.hpp"
#include "assets/reading/model_formats.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

struct ModelFormat {
    std::string_view extension;
    Model (*load)(std::string_view bytes, ModelFiles& files);
    int64_t (*countTriangles)(std::string_view bytes, ModelFiles& files);
    ModelTree (*loadTree)(std::string_view bytes, ModelFiles& files);
    bool isMoreThanModel = false;  ///< Meshes are only a part of what such a file holds.
};

template <auto Load>
ModelTree loadAsOneNode(std::string_view bytes, ModelFiles& files) {
    Model model = Load(bytes, files);
    ModelTree tree{.materials = std::move(model.materials)};
    addMeshNode(tree, {}, model.parts, model.origin);
    return tree;
}

constexpr std::array modelFormats = std::to_array<ModelFormat>({
    {".obj", loadObj,
     [](std::string_view text, ModelFiles& files) { return countObjTriangles(text, files.where().file); }, loadObjTree},
    {".gltf", loadGltf, countGltfTriangles, loadGltfTree},
    {".glb", loadGltf, countGltfTriangles, loadGltfTree},
    {".fbx", loadFbx, countFbxTriangles, loadFbxTree},
    {".stl", loadStl, countStlTriangles, loadAsOneNode<loadStl>},
    {".ply", loadPly, countPlyTriangles, loadAsOneNode<loadPly>},
    {".asset", loadUnityMesh, countUnityMeshTriangles, loadUnityMeshTree},
    {".mesh", loadUnityMesh, countUnityMeshTriangles, loadUnityMeshTree},
    {".prefab", loadUnityMesh, countUnityMeshTriangles, loadUnityMeshTree, true},
    {".unity", loadUnityMesh, countUnityMeshTriangles, loadUnityMeshTree, true},
});

const ModelFormat* modelFormatOf(const std::filesystem::path& path) {
    const auto* format = std::ranges::find(modelFormats, lowercase(path.extension().string()), &ModelFormat::extension);
    return format == modelFormats.end() ? nullptr : format;
}

/// Calls one of the format's functions. A mistake that names no file is the model's.
template <class Function>
auto callReader(Function ModelFormat::* function, std::string_view bytes, ModelFiles& files) {
    const std::filesystem::path path = files.where().file;
    const auto refusal = [&](std::string_view why) {
        return InputError(fmt::format("cannot read the model \"{}\": {}", path.string(), why));
    };
    const ModelFormat* format = modelFormatOf(path);
    if (format == nullptr) {
        const std::string kind =
            path.has_extension() ? path.extension().string() + " files" : "files without an extension";
        throw refusal(kind + " are not supported; export it as glTF, GLB, OBJ, FBX, STL or PLY");
    }
    if (const std::optional<std::string_view> kind = foreignKindOf(bytes))
        throw refusal(fmt::format("it is {}", *kind));
    try {
        return (format->*function)(bytes, files);
    } catch (const InputError& error) {
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        for (Diagnostic& diagnostic : diagnostics) {
            if (diagnostic.where.file.empty()) diagnostic.where.file = path.string();
        }
        throw InputError(std::move(diagnostics));
    }
}

}  // namespace

bool isModelFile(const std::filesystem::path& path) {
    const ModelFormat* format = modelFormatOf(path);
    return format != nullptr && !format->isMoreThanModel;
}

Model readModel(std::string_view bytes, ModelFiles& files) {
    return callReader(&ModelFormat::load, bytes, files);
}

ModelTree readModelTree(std::string_view bytes, ModelFiles& files) {
    ModelTree tree = callReader(&ModelFormat::loadTree, bytes, files);
    tree.namesOtherFiles = files.namesOthers();
    tree.meshNames = meshNamesOf(tree.nodes);
    for (int node = 0; node < std::ssize(tree.nodes); ++node) {
        tree.nodesNamed.emplace(tree.nodes[node].name, node);
        if (!tree.nodes[node].instances.empty()) tree.nodeWithMesh[tree.meshNames[node]] = node;
    }
    return tree;
}

int64_t countModelTriangles(std::string_view bytes, ModelFiles& files) {
    return callReader(&ModelFormat::countTriangles, bytes, files);
}

}  // namespace wavereel
