#include "scene/importing/models.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "assets/rig/model_tree.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "scene/importing/json_values.hpp"
#include "scene/importing/model_materials.hpp"

namespace wavereel::importing {

/// A model file with its .meta file.
struct ImportedModel {
    std::shared_ptr<const ModelTree> tree;
    ModelChoice choice;  ///< With no node.
    ModelIds ids;        ///< The meshes have taken theirs.
    std::vector<int64_t> meshOfNode;
    std::map<int64_t, int> nodeOfMesh;
};

namespace {

using unity::Value;

/// Until 2017.3, Unity cut a mesh of over 65,535 vertices into such parts. Here the first stands for them all.
constexpr std::string_view meshPartMark = "_MeshPart";

std::string listedNameOf(const ModelIds& ids, std::string_view type, const std::string& name) {
    const std::string firstPart = fmt::format("{}{}0", name, meshPartMark);
    return !ids.lists(type, name) && ids.lists(type, firstPart) ? firstPart : name;
}

ModelChoice choiceIn(const Value& importer, const ModelTree& tree) {
    constexpr int64_t calculated = 1;
    const Value& meshes = importer["meshes"];
    const Value& normals = importer["tangentSpace"];
    double scale = meshes["globalScale"].number(1);
    // Unity 4 had no such setting, and took a file's unit for a metre.
    if (!meshes["useFileScale"].flag(meshes.isEmpty())) scale /= tree.ownFromFile[1][1];
    ModelChoice choice{.scale = static_cast<float>(numberJson(scale > 0 ? scale : 1).number),
                       .swapsUvs = meshes["swapUVChannels"].flag(),
                       .bakesAxes = meshes["bakeAxisConversion"].flag()};
    if (normals["normalImportMode"].integer() == calculated)
        choice.smoothingDegrees = static_cast<float>(std::clamp(normals["normalSmoothAngle"].number(60), 0.0, 180.0));
    return choice;
}

const ImportedModel& importedModel(const std::filesystem::path& file, Context& context) {
    if (const auto known = context.models.find(file); known != context.models.end()) return *known->second;
    if (!isModelFile(file)) {
        throw InputError(fmt::format(
            "cannot read the model \"{}\": {} files are not supported; export it as FBX, and use that in the scene",
            file.string(), file.extension().string()));
    }
    Diagnostics unheeded;  // Loading the scene tells of what matters to it.
    const auto tree =
        context.assets.modelTree(file, context.inputs, unheeded, MissingFiles::Warn, OwnMaterials::Replaced);
    const Value& importer = context.project.importSettings(file);
    ImportedModel model{tree, choiceIn(importer, *tree), ModelIds(importer), std::vector<int64_t>(tree->nodes.size())};
    for (int node = 0; node < std::ssize(tree->nodes); ++node) {
        if (tree->nodes[node].instances.empty()) continue;
        model.meshOfNode[node] = model.ids.ofAsset("Mesh", listedNameOf(model.ids, "Mesh", tree->nodes[node].name));
        model.nodeOfMesh[model.meshOfNode[node]] = node;
    }
    return *(context.models[file] = std::make_shared<const ImportedModel>(std::move(model)));
}

Value vectorValue(std::string key, const glm::dvec4& vector, int count) {
    Value value{std::move(key)};
    for (int part = 0; part < count; ++part)
        value.items.push_back({std::string(1, "xyzw"[part]), fmt::to_string(vector[part])});
    return value;
}

/// Unity brings a file's up axis to +Y by the shortest way, whichever axis the file calls its front.
glm::dquat uprightTurnOf(const ModelTree& tree) {
    const glm::dvec3 up =
        glm::normalize(glm::dmat3(tree.ownFromFile) * glm::inverse(glm::dmat3(tree.rig.modelFromFile))[1]);
    if (up.y < -0.5) return {0, 1, 0, 0};
    return glm::normalize(glm::dquat(1 + up.y, glm::cross(up, glm::dvec3(0, 1, 0))));
}

NodePlacement placementInUnity(const ImportedModel& model, const ModelNode& node) {
    const glm::dmat3 change = meshFromFile(*model.tree, model.choice);
    const glm::dmat3 back = glm::inverse(change);
    const auto& [translation, rotation, scale] = node.placement;
    const glm::dmat3 stretch = change * glm::dmat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z) * back;
    const glm::dquat turn =
        node.parent < 0 && !model.choice.bakesAxes ? uprightTurnOf(*model.tree) : glm::dquat(1, 0, 0, 0);
    return {turn * (change * translation),
            turn * glm::quat_cast(change * glm::mat3_cast(rotation) * back),
            {stretch[0][0], stretch[1][1], stretch[2][2]}};
}

class ModelPrefab {
public:
    ModelPrefab(const std::filesystem::path& file, Context& context)
        : file_(file),
          model_(importedModel(file, context)),
          importer_(context.project.importSettings(file)),
          ids_(model_.ids),
          materials_(file, context, ids_, objects_) {}

    unity::SerializedFile make() {
        const std::vector<ModelNode>& nodes = model_.tree->nodes;
        const bool isCollapsed = std::ranges::count(nodes, -1, &ModelNode::parent) == 1 &&
                                 lowercase(file_.extension().string()) != ".obj" &&
                                 !importer_["meshes"]["preserveHierarchy"].flag();
        Owner root{std::string(ModelIds::rootName), ids_.rootPath()};
        addObject(root, file_.stem(), 0, isCollapsed ? placementInUnity(model_, nodes.front()) : NodePlacement());

        std::vector<Owner> owners;
        for (size_t index = 0; index < nodes.size(); ++index) {
            const ModelNode& node = nodes[index];
            if (isCollapsed && node.parent < 0) {
                owners.push_back(root);
            } else {
                const Owner& parent = node.parent < 0 ? root : owners[node.parent];
                Owner owner{node.name, parent.path + '/' + node.name};
                countPath(owner.path);
                addObject(owner, node.name, parent.transform, placementInUnity(model_, node));
                owners.push_back(std::move(owner));
            }
            if (!node.instances.empty()) addRenderer(owners.back(), index);
        }
        return {std::move(objects_)};
    }

private:
    /// A GameObject, as its components and children need it.
    struct Owner {
        std::string name;
        std::string path;
        int64_t id = 0;
        int64_t transform = 0;
    };

    void countPath(const std::string& path) {
        pathBytes_ += std::ssize(path);
        if (pathBytes_ <= limits::textFileBytes) return;
        throw InputError({file_.string()}, fmt::format("the paths of the model's nodes pass the limit of {} bytes",
                                                       limits::textFileBytes));
    }

    int64_t addComponent(const Owner& owner, const char* type, std::vector<Value> fields) {
        fields.push_back(unity::valueOf("m_GameObject", {.id = owner.id}));
        const int64_t id = ids_.ofObject(type, listedNameOf(ids_, type, owner.name), owner.path);
        objects_.push_back({.id = id, .type = type, .fields = {.items = std::move(fields)}});
        return id;
    }

    void addObject(Owner& owner, const std::string& name, int64_t father, const NodePlacement& placement) {
        owner.id = ids_.ofObject("GameObject", owner.name, owner.path);
        objects_.push_back(
            {.id = owner.id, .type = "GameObject", .fields = {.items = {{"m_Name", name}, {"m_IsActive", "1"}}}});
        const glm::dquat& rotation = placement.rotation;
        owner.transform = addComponent(
            owner, "Transform",
            {unity::valueOf("m_Father", {.id = father}), vectorValue("m_LocalPosition", {placement.translation, 0}, 3),
             vectorValue("m_LocalRotation", {rotation.x, rotation.y, rotation.z, rotation.w}, 4),
             vectorValue("m_LocalScale", {placement.scale, 0}, 3)});
    }

    bool isSkinned(const Owner& owner, const ModelNode& node) const {
        if (ids_.lists("SkinnedMeshRenderer", owner.name) != ids_.lists("MeshRenderer", owner.name))
            return ids_.lists("SkinnedMeshRenderer", owner.name);
        const RigInstance& first = model_.tree->rig.instances[node.instances.front()];
        return (first.skin >= 0 && importer_["animationType"].flag(true)) ||
               (!first.geometry->targets.empty() && importer_["meshes"]["importBlendShapes"].flag(true));
    }

    void addRenderer(const Owner& owner, size_t index) {
        const ModelTree& tree = *model_.tree;
        const ModelNode& node = tree.nodes[index];
        const Value mesh = unity::valueOf("m_Mesh", {.id = model_.meshOfNode[index]});
        const bool isOff = node.isCoarserLevel || (node.isHidden && importer_["meshes"]["importVisibility"].flag());
        Value materials{"m_Materials"};
        for (const int material : materialsOf(tree, node))
            materials.items.push_back(unity::valueOf({}, materials_.referenceTo(tree.materials[material], node.name)));
        std::vector<Value> fields{
            {"m_Enabled", isOff ? "0" : "1"}, {"m_CastShadows", "1"}, {"m_ReceiveShadows", "1"}, std::move(materials)};
        if (isSkinned(owner, node)) {
            fields.push_back(mesh);
            addComponent(owner, "SkinnedMeshRenderer", std::move(fields));
            return;
        }
        addComponent(owner, "MeshFilter", {mesh});
        addComponent(owner, "MeshRenderer", std::move(fields));
        if (importer_["meshes"]["addColliders"].flag()) addComponent(owner, "MeshCollider", {{"m_Enabled", "1"}, mesh});
    }

    const std::filesystem::path& file_;
    const ImportedModel& model_;
    const Value& importer_;
    ModelIds ids_;
    std::vector<unity::SerializedObject> objects_;
    ModelMaterials materials_;
    int64_t pathBytes_ = 0;
};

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
           glm::mat3(tree.rig.modelFromFile) == tree.ownFromFile && !tree.namesOtherFiles;
}

}  // namespace

unity::SerializedFile modelAsPrefab(const std::filesystem::path& model, Context& context) {
    if (context.project.importSettings(model).key == "ScriptedImporter") {
        throw InputError(fmt::format(
            "a package's own importer reads the model \"{}\", so its objects are unknown; unpack the instance in Unity",
            model.string()));
    }
    return ModelPrefab(model, context).make();
}

Json meshInModel(const std::filesystem::path& model, int64_t id, Context& context) {
    if (isAmong(lowercase(model.extension().string()), ".asset .mesh .prefab .unity"))
        return meshInUnitysFile(model, id, context);
    const ImportedModel& imported = importedModel(model, context);
    auto found = imported.nodeOfMesh.find(id);
    if (found == imported.nodeOfMesh.end()) {
        const std::string* listed = imported.ids.listedMesh(id);
        if (listed != nullptr && listed->find(meshPartMark) != std::string::npos) return {};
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
