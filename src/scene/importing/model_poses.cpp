#include "scene/importing/model_poses.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "scene/importing/imported_model.hpp"
#include "scene/importing/json_values.hpp"
#include "scene/importing/transforms.hpp"

namespace wavereel::importing {
namespace {

bool isAboutEqual(const glm::dvec3& first, const glm::dvec3& second) {
    return glm::distance(first, second) <= 1e-4 * std::max(glm::length(first), 0.1);
}

/// What differs from the model's own.
Json boneJson(const Node& bone, const NodePlacement& rest) {
    Json pose = objectJson();
    if (!isAboutEqual(bone.position(), rest.translation)) put(pose, "position", vectorJson({bone.position(), 0}, 3));
    if (std::abs(glm::dot(bone.rotation(), rest.rotation)) < 1 - 1e-7)
        put(pose, "rotation", vectorJson({glm::round(eulerAnglesOf(bone.rotation()) * 1e4) / 1e4, 0}, 3));
    if (!isAboutEqual(bone.scale(), rest.scale)) put(pose, "scale", vectorJson({bone.scale(), 0}, 3));
    return pose;
}

Json movedBones(const ImportedModel& model, int meshNode, const Node& renderer) {
    const ModelTree& tree = *model.tree;
    const Node* root = &renderer;
    for (int each = meshNode; root != nullptr && each >= (model.isCollapsed ? 1 : 0); each = tree.nodes[each].parent)
        root = root->parent;

    Json bones = objectJson();
    std::vector<const Node*> found(tree.nodes.size());
    std::map<std::pair<const Node*, std::string_view>, const Node*> children;
    const auto addChildren = [&](const Node& parent) {
        for (const Node* child : parent.children) children.try_emplace({&parent, child->name}, child);
    };
    if (root == nullptr) return bones;
    addChildren(*root);
    if (model.isCollapsed) found.front() = root;
    for (size_t index = model.isCollapsed ? 1 : 0; index < tree.nodes.size(); ++index) {
        const ModelNode& node = tree.nodes[index];
        const auto child = children.find({node.parent < 0 ? root : found[node.parent], node.name});
        if (child == children.end()) continue;
        found[index] = child->second;
        addChildren(*child->second);
        Json pose = boneJson(*child->second, placementOf(tree, node, model.choice));
        const auto [first, last] = tree.nodesNamed.equal_range(node.name);
        if (!pose.items.empty() && std::next(first) == last) put(bones, node.name, std::move(pose));
    }
    return bones;
}

/// Up to the last that differs from the file's. A renderer may keep weights for shapes that the model has lost.
Json changedWeights(const std::vector<unity::Value>& percents, const std::vector<float>& inFile) {
    Json weights = listJson();
    size_t needed = 0;
    for (size_t index = 0; index < std::min(percents.size(), inFile.size()); ++index) {
        weights.items.push_back(numberJson(percents[index].number(100.0 * inFile[index]) / 100));
        if (weights.items.back().number != numberJson(inFile[index]).number) needed = index + 1;
    }
    weights.items.resize(needed);
    return weights;
}

}  // namespace

void putPose(Json& mesh, const std::filesystem::path& model, const Node& node, const Part& renderer, bool withBones,
             Context& context) {
    const auto known = context.models.find(model);
    const Json* name = mesh.find("node");
    const std::vector<unity::Value>& percents = renderer["m_BlendShapeWeights"].items;
    if (known == context.models.end() &&
        std::ranges::any_of(percents, [](const unity::Value& percent) { return percent.number() != 0; })) {
        context.diagnostics.warning({model.string()},
                                    fmt::format("\"{}\" is drawn without its blend shapes, which are read only from "
                                                "FBX and glTF files",
                                                node.name));
    }
    if (known == context.models.end() || name == nullptr) return;
    const ModelTree& tree = *known->second->tree;
    const int meshNode = tree.nodeWithMesh.at(name->text);
    if (withBones && tree.rig.instances[tree.nodes[meshNode].instances.front()].skin >= 0) {
        if (Json bones = movedBones(*known->second, meshNode, node); !bones.items.empty())
            put(mesh, "bones", std::move(bones));
    }
    if (Json weights = changedWeights(percents, morphWeightsOf(tree, tree.nodes[meshNode])); !weights.items.empty())
        put(mesh, "blend_shapes", std::move(weights));
}

}  // namespace wavereel::importing
