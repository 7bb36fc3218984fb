#include <algorithm>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "scene/importing/imported_model.hpp"
#include "scene/importing/model_materials.hpp"
#include "scene/importing/models.hpp"

namespace wavereel::importing {
namespace {

using unity::Value;

Value vectorValue(std::string key, const glm::dvec4& vector, int count) {
    Value value{std::move(key)};
    for (int part = 0; part < count; ++part)
        value.items.push_back({std::string(1, "xyzw"[part]), fmt::to_string(vector[part])});
    return value;
}

class ModelPrefab {
public:
    ModelPrefab(const std::filesystem::path& file, Context& context)
        : file_(file),
          diagnostics_(context.diagnostics),
          model_(importedModel(file, context)),
          importer_(context.project.importSettings(file)),
          ids_(model_.ids),
          materials_(file, context, ids_, objects_) {}

    unity::SerializedFile make() {
        const std::vector<ModelNode>& nodes = model_.tree->nodes;
        Owner root{std::string(ModelIds::rootName), ids_.rootPath()};
        addObject(root, file_.stem(), 0,
                  model_.isCollapsed ? placementOf(*model_.tree, nodes.front(), model_.choice) : NodePlacement());

        std::vector<Owner> owners;
        for (size_t index = 0; index < nodes.size(); ++index) {
            const ModelNode& node = nodes[index];
            if (model_.isCollapsed && node.parent < 0) {
                owners.push_back(root);
            } else {
                const Owner& parent = node.parent < 0 ? root : owners[node.parent];
                Owner owner{node.name, parent.path + '/' + node.name};
                countPath(owner.path);
                addObject(owner, node.name, parent.transform, placementOf(*model_.tree, node, model_.choice));
                owners.push_back(std::move(owner));
            }
            if (!node.instances.empty()) addRenderer(owners.back(), index);
        }
        addPlayer(root, addClips());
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
        const int64_t id = ids_.ofObject(type, owner.name, owner.path);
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
            Value& percents = fields.emplace_back(Value{"m_BlendShapeWeights"});
            for (const float weight : morphWeightsOf(tree, node))
                percents.items.push_back({.text = fmt::to_string(100.0 * weight)});
            addComponent(owner, "SkinnedMeshRenderer", std::move(fields));
            return;
        }
        addComponent(owner, "MeshFilter", {mesh});
        addComponent(owner, "MeshRenderer", std::move(fields));
        if (importer_["meshes"]["addColliders"].flag()) addComponent(owner, "MeshCollider", {{"m_Enabled", "1"}, mesh});
    }

    int64_t addClip(const std::string& name, const RigClip& take, double from, double to, const Value& settings) {
        const int64_t stated = settings["internalID"].integer();
        const Value times{.key = "m_AnimationClipSettings",
                          .items = {{"m_StartTime", fmt::to_string(from)},
                                    {"m_StopTime", fmt::to_string(to)},
                                    {"m_LoopTime", settings["loopTime"].text}}};
        const Value& wrap =
            settings["wrapMode"].flag() ? settings["wrapMode"] : importer_["animations"]["animationWrapMode"];
        objects_.push_back(
            {.id = stated != 0 ? stated : ids_.ofAsset("AnimationClip", name),
             .type = "AnimationClip",
             .fields = {.items = {{"m_Name", name}, {"takeName", take.name}, times, {"m_WrapMode", wrap.text}}}});
        return objects_.back().id;
    }

    /// The parts that the .meta file cuts from the takes, or else the takes. Returns the first one's id.
    int64_t addClips() {
        if (!importer_["importAnimation"].flag(true)) return 0;
        const ModelTree& tree = *model_.tree;
        if (tree.hasUnreadClips && importer_["animationType"].flag()) {
            diagnostics_.warning({file_.string()},
                                 "its animation is left out, since it is older than FBX 2011; export it again");
        }
        const std::vector<Value>& cuts = importer_["animations"]["clipAnimations"].items;
        std::map<std::string, const RigClip*> takes;
        std::vector<int64_t> ids;
        for (const RigClip& take : tree.rig.clips) {
            takes.try_emplace(take.name, &take);
            if (cuts.empty()) ids.push_back(addClip(take.name, take, 0, take.leastDuration, {}));
        }
        for (const Value& cut : cuts) {
            const auto take = cut["takeName"].isEmpty() ? takes.begin() : takes.find(cut["takeName"].text);
            if (take == takes.end()) continue;
            const auto seconds = [&](const char* frame) {
                return std::max(cut[frame].number() / tree.framesPerSecond - take->second->start, 0.0);
            };
            ids.push_back(addClip(cut["name"].text, *take->second, seconds("firstFrame"), seconds("lastFrame"), cut));
        }
        return ids.empty() ? 0 : ids.front();
    }

    void addPlayer(const Owner& root, int64_t firstClip) {
        enum AnimationType : uint8_t { None, Legacy };
        const int64_t type = importer_["animationType"].integer(None);
        if (type == Legacy) {
            addComponent(root, "Animation", {{"m_Enabled", "1"}, unity::valueOf("m_Animation", {.id = firstClip})});
        } else if (type != None && importer_["avatarSetup"].flag(true)) {
            addComponent(root, "Animator", {{"m_Enabled", "1"}});
        }
    }

    const std::filesystem::path& file_;
    Diagnostics& diagnostics_;
    const ImportedModel& model_;
    const Value& importer_;
    ModelIds ids_;
    std::vector<unity::SerializedObject> objects_;
    ModelMaterials materials_;
    int64_t pathBytes_ = 0;
};

}  // namespace

unity::SerializedFile modelAsPrefab(const std::filesystem::path& model, Context& context) {
    if (context.project.importSettings(model).key == "ScriptedImporter") {
        throw InputError(fmt::format(
            "a package's own importer reads the model \"{}\", so its objects are unknown; unpack the instance in Unity",
            model.string()));
    }
    return ModelPrefab(model, context).make();
}

}  // namespace wavereel::importing
