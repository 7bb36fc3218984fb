#include "scene/importing/models.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/importing/imported_model.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

InputError noSuchMesh(const std::filesystem::path& file, int64_t id) {
    return InputError(fmt::format("\"{}\" has no mesh with the id {}; the file may have changed since Unity read it",
                                  file.string(), id));
}

Json meshInUnitysFile(const std::filesystem::path& file, int64_t id, Context& context) {
    const unity::SerializedFile& content = context.project.read(file);
    const unity::SerializedObject* object = content.find(id);
    if (object == nullptr || object->type != "Mesh") throw noSuchMesh(file, id);
    if (content.objects.size() == 1) return context.pathTo(file);
    Json mesh = objectJson();
    put(mesh, "file", context.pathTo(file));
    put(mesh, "node", textJson(std::to_string(id)));
    return mesh;
}

/// Whether the file by itself gives the very mesh that its one node has, and asks for no other file.
bool isJustItsMesh(const ImportedModel& model) {
    const ModelTree& tree = *model.tree;
    if (model.choice != ModelChoice() || tree.nodes.size() != 1 || tree.rig.instances.size() != 1) return false;
    const ModelNode& node = tree.nodes.front();
    const auto& [translation, rotation, scale] = node.placement;
    return translation == glm::dvec3(0) && rotation.w == 1 && scale == glm::dvec3(1) && node.pivot == glm::dvec3(0) &&
           glm::mat3(tree.rig.modelFromFile) == tree.ownFromFile && !tree.namesOtherFiles &&
           tree.rig.instances.front().geometry->targets.empty();
}

}  // namespace

Json meshInModel(const std::filesystem::path& model, int64_t id, Context& context) {
    if (isAmong(lowercase(model.extension().string()), ".asset .mesh .prefab .unity"))
        return meshInUnitysFile(model, id, context);
    const ImportedModel& imported = importedModel(model, context);
    auto found = imported.nodeOfMesh.find(id);
    if (found == imported.nodeOfMesh.end()) {
        const std::string* listed = imported.ids.listedMesh(id);
        if (listed != nullptr && listed->find(ModelIds::meshPartMark) != std::string::npos) return {};
        // Unity may know a file's only mesh by another name than we do.
        const bool isKnown = listed != nullptr || context.project.importSettings(model).key == "ScriptedImporter";
        if (!isKnown || imported.nodeOfMesh.size() != 1) throw noSuchMesh(model, id);
        found = imported.nodeOfMesh.begin();
    }
    if (isJustItsMesh(imported)) return context.pathTo(model);

    const ModelChoice& choice = imported.choice;
    Json mesh = objectJson();
    put(mesh, "file", context.pathTo(model));
    put(mesh, "node", textJson(imported.tree->meshNames[found->second]));
    putUnless(mesh, "scale", choice.scale, 1);
    if (choice.smoothingDegrees) put(mesh, "smoothing", numberJson(*choice.smoothingDegrees));
    if (choice.swapsUvs) put(mesh, "swap_uvs", flagJson(true));
    if (choice.bakesAxes) put(mesh, "bake_axes", flagJson(true));
    return mesh;
}

std::optional<Json> primitiveMesh(const unity::Reference& mesh) {
    struct Primitive {
        int64_t id;
        const char* shape;
        std::optional<glm::dvec4> size;
    };
    // The last four are the meshes that early versions had, and that old prefabs may still name.
    static const auto primitives = std::to_array<Primitive>({{10202, "cube"},
                                                             {10206, "cylinder"},
                                                             {10207, "sphere"},
                                                             {10208, "capsule"},
                                                             {10209, "plane"},
                                                             {10210, "quad"},
                                                             {10200, "sphere", {{2, 2, 2, 0}}},
                                                             {10203, "cylinder", {{2, 2, 2, 0}}},
                                                             {10204, "plane"},
                                                             {10205, "capsule", {{2, 4, 2, 0}}}});
    const auto* found = std::ranges::find(primitives, mesh.id, &Primitive::id);
    if (mesh.guid != "0000000000000000e000000000000000" || found == primitives.end()) return std::nullopt;
    if (std::string_view(found->shape) == "quad") return textJson(found->shape);
    Json shape = objectJson();
    put(shape, "shape", textJson(found->shape));
    if (found->size) put(shape, "size", vectorJson(*found->size, 3));
    put(shape, "uvs", textJson("unity"));
    return shape;
}

}  // namespace wavereel::importing
