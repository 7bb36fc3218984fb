#include "assets/rig/model_tree.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "assets/rig/smoothing.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

/// Makes a rig of some of another's instances, with only the nodes that they need.
class RigCutter {
public:
    explicit RigCutter(const Rig& whole) : whole_(whole) {}

    /// Leaves out all that places a node, so that what hangs from it is in its space.
    void startAt(int node) {
        kept_[node] = static_cast<int>(rig_.nodes.size());
        rig_.nodes.push_back({.morphWeights = whole_.nodes[node].morphWeights});
    }

    void add(RigInstance instance) {
        instance.node = keep(instance.node);
        if (instance.skin >= 0) instance.skin = keepSkin(instance.skin);
        rig_.instances.push_back(std::move(instance));
    }

    /// A clip keeps its length, so that the meshes of one model stay in step.
    void addClips() {
        rig_.currentClip = whole_.currentClip;
        for (const RigClip& clip : whole_.clips) {
            RigClip& cut = rig_.clips.emplace_back(RigClip{.name = clip.name, .leastDuration = clip.leastDuration});
            for (const RigChannel& channel : clip.channels) {
                cut.leastDuration = std::max<double>(cut.leastDuration, channel.times.back());
                const auto node = kept_.find(channel.node);
                if (node != kept_.end()) cut.channels.emplace_back(channel).node = node->second;
            }
        }
    }

    /// Where the cut rig has a node of the whole one; null if it does not.
    RigNode* find(int node) {
        const auto found = kept_.find(node);
        return found == kept_.end() ? nullptr : &rig_.nodes[found->second];
    }

    Rig take() { return std::move(rig_); }

private:
    int keep(int node) {
        std::vector<int> missing;
        for (int each = node; each >= 0 && !kept_.contains(each); each = whole_.nodes[each].parent)
            missing.push_back(each);
        for (; !missing.empty(); missing.pop_back()) {
            kept_[missing.back()] = static_cast<int>(rig_.nodes.size());
            RigNode& copy = rig_.nodes.emplace_back(whole_.nodes[missing.back()]);
            if (copy.parent >= 0) copy.parent = kept_.at(copy.parent);
        }
        return kept_.at(node);
    }

    int keepSkin(int skin) {
        const auto [entry, isNew] = keptSkins_.try_emplace(skin, static_cast<int>(rig_.skins.size()));
        if (isNew) {
            for (Joint& joint : rig_.skins.emplace_back(whole_.skins[skin])) joint.node = keep(joint.node);
        }
        return entry->second;
    }

    const Rig& whole_;
    Rig rig_;
    std::map<int, int> kept_;
    std::map<int, int> keptSkins_;
};

glm::dmat4 fileFromRigNode(const Rig& rig, int node) {
    glm::dmat4 matrix(1);
    for (; node >= 0; node = rig.nodes[node].parent) matrix = glm::dmat4(parentFromNode(rig.nodes[node])) * matrix;
    return matrix;
}

/// Baking also turns a model about, since Unity then mirrors Z in place of X.
glm::dmat3 turnOf(const ModelChoice& choice) {
    const double level = choice.bakesAxes ? -choice.scale : choice.scale;
    return {level, 0, 0, 0, choice.scale, 0, 0, 0, level};
}

/// Takes a direction or a length in the file to the space of any node's mesh.
glm::dmat3 meshFromFile(const ModelTree& tree, const ModelChoice& choice) {
    return turnOf(choice) * glm::dmat3(choice.bakesAxes ? glm::mat3(tree.rig.modelFromFile) : tree.ownFromFile);
}

glm::dquat uprightTurnOf(const ModelTree& tree, const ModelChoice& choice) {
    if (choice.bakesAxes) return {1, 0, 0, 0};
    const glm::dvec3 up =
        glm::normalize(glm::dmat3(tree.ownFromFile) * glm::inverse(glm::dmat3(tree.rig.modelFromFile))[1]);
    if (up.y < -0.5) return {0, 1, 0, 0};
    return glm::normalize(glm::dquat(1 + up.y, glm::cross(up, glm::dvec3(0, 1, 0))));
}

template <class Map>
InputError unknownName(const char* what, const std::string& name, const Map& known) {
    const auto keys = std::views::keys(known);
    const std::vector<std::string> names(keys.begin(), keys.end());
    return InputError(fmt::format("the model has no {} \"{}\"{}", what, name, closestHint(name, names)));
}

/// For each rig node that `choice.bones` moves, its new map to the file's space.
std::map<int, glm::dmat4> posedRigNodes(const ModelTree& tree, const ModelChoice& choice) {
    std::map<int, const BonePose*> poses;
    for (const BonePose& bone : choice.bones) {
        const auto [first, last] = tree.nodesNamed.equal_range(bone.name);
        if (first == last) throw unknownName("bone or node", bone.name, tree.nodesNamed);
        for (auto each = first; each != last; ++each) poses[each->second] = &bone;
    }
    if (poses.empty()) return {};

    const glm::dmat4 change(meshFromFile(tree, choice));
    const glm::dmat4 fileFromTop = glm::inverse(glm::mat4_cast(uprightTurnOf(tree, choice)) * change);
    std::vector<glm::dmat4> fileFromMesh;
    std::map<int, glm::dmat4> posed;
    for (int index = 0; index < std::ssize(tree.nodes); ++index) {
        const ModelNode& node = tree.nodes[index];
        auto [translation, rotation, scale] = placementOf(tree, node, choice);
        const auto pose = poses.find(index);
        if (pose != poses.end()) {
            translation = pose->second->position.value_or(translation);
            rotation = pose->second->rotation.value_or(glm::quat(rotation));
            scale = pose->second->scale.value_or(scale);
        }
        const glm::dmat4 above = node.parent < 0 ? fileFromTop : fileFromMesh[node.parent];
        fileFromMesh.push_back(glm::scale(glm::translate(above, translation) * glm::mat4_cast(rotation), scale));
        if (pose != poses.end() || (node.parent >= 0 && posed.contains(tree.nodes[node.parent].rigNode)))
            posed[node.rigNode] = glm::translate(fileFromMesh.back() * change, -node.pivot);
    }
    return posed;
}

Rig rigOfNode(const ModelTree& tree, const ModelNode& node, const ModelChoice& choice, bool withClips) {
    const Rig& whole = tree.rig;
    const bool isSkinned = std::ranges::any_of(node.instances, [&](int i) { return whole.instances[i].skin >= 0; });
    if (!isSkinned && !choice.bones.empty()) throw InputError("this node has no skin for bones to pose");
    if (const size_t count = morphWeightsOf(tree, node).size(); choice.morphWeights.size() > count) {
        throw InputError(fmt::format("there are weights for {} blend shapes, and this node has {}",
                                     choice.morphWeights.size(), count));
    }
    const bool needsOthers = isSkinned || withClips;
    RigCutter cutter(whole);
    if (!needsOthers) cutter.startAt(node.rigNode);
    std::map<const RigGeometry*, int> submeshes;
    for (const int index : node.instances) {
        RigInstance instance = whole.instances[index];
        instance.material = submeshes.try_emplace(instance.geometry.get(), submeshes.size()).first->second;
        cutter.add(instance);
        std::vector<float>& weights = cutter.find(instance.node)->morphWeights;
        weights.resize(std::max(weights.size(), choice.morphWeights.size()));
        std::ranges::copy(choice.morphWeights, weights.begin());
    }
    if (withClips) cutter.addClips();

    glm::dmat4 fileFromNode = needsOthers ? fileFromRigNode(whole, node.rigNode) : glm::dmat4(1);
    for (const auto& [index, matrix] : posedRigNodes(tree, choice)) {
        RigNode* posed = isSkinned ? cutter.find(index) : nullptr;
        if (posed == nullptr) continue;
        *posed = {.matrix = glm::mat4(matrix), .morphWeights = posed->morphWeights};
        if (index == node.rigNode) fileFromNode = matrix;
    }
    Rig rig = cutter.take();
    const glm::dmat4 nodeFromFile = glm::determinant(fileFromNode) != 0 ? glm::inverse(fileFromNode) : glm::dmat4(1);
    rig.modelFromFile = glm::translate(glm::dmat4(meshFromFile(tree, choice)), -node.pivot) * nodeFromFile;
    return rig;
}

Rig rigOfShownNodes(const ModelTree& tree, bool withClips) {
    const auto isDrawn = [](const ModelNode& node) { return node.hasMesh && !node.isCoarserLevel; };
    const bool allAreHidden =
        std::ranges::all_of(tree.nodes, [&](const ModelNode& node) { return !isDrawn(node) || node.isHidden; });
    RigCutter cutter(tree.rig);
    for (const ModelNode& node : tree.nodes) {
        if (!isDrawn(node) || node.isHidden != allAreHidden) continue;
        for (const int index : node.instances) cutter.add(tree.rig.instances[index]);
    }
    if (withClips) cutter.addClips();
    return cutter.take();
}

void changeGeometries(Rig& rig, const ModelChoice& choice) {
    if (!choice.smoothingDegrees && !choice.swapsUvs) return;
    std::map<const RigGeometry*, size_t> places;
    std::vector<RigGeometry> changed;
    std::map<int, std::vector<size_t>> ofNodes;
    for (const RigInstance& instance : rig.instances) {
        if (!places.try_emplace(instance.geometry.get(), changed.size()).second) continue;
        ofNodes[instance.node].push_back(changed.size());
        Mesh& mesh = changed.emplace_back(*instance.geometry).mesh;
        if (choice.swapsUvs && !mesh.uvs2.empty()) std::swap(mesh.uvs, mesh.uvs2);
    }
    for (const auto& [node, indices] : ofNodes) {
        std::vector<RigGeometry*> submeshes;
        for (const size_t index : indices) submeshes.push_back(&changed[index]);
        if (choice.smoothingDegrees) remakeNormals(submeshes, *choice.smoothingDegrees);
    }
    const auto shared = std::make_shared<const std::vector<RigGeometry>>(std::move(changed));
    for (RigInstance& instance : rig.instances)
        instance.geometry = {shared, &(*shared)[places.at(instance.geometry.get())]};
}

}  // namespace

std::vector<std::string> meshNamesOf(std::span<const ModelNode> nodes) {
    std::vector<std::string> names(nodes.size());
    std::set<std::string> taken;
    for (size_t index = 0; index < nodes.size(); ++index) {
        if (!nodes[index].hasMesh) continue;
        std::string& name = names[index] = nodes[index].name.empty() ? std::to_string(index) : nodes[index].name;
        while (!taken.insert(name).second) name += fmt::format(".{}", index);
    }
    return names;
}

void addMeshNode(ModelTree& tree, std::string name, std::span<const ModelPart> parts, const glm::vec3& origin) {
    Rig& rig = tree.rig;
    const auto top = static_cast<int>(rig.nodes.size());
    rig.nodes.emplace_back();
    rig.nodes.push_back({.parent = top, .translation = origin});
    ModelNode& node = tree.nodes.emplace_back(ModelNode{.name = std::move(name), .rigNode = top, .hasMesh = true});
    for (const ModelPart& part : parts) {
        node.instances.push_back(static_cast<int>(rig.instances.size()));
        rig.instances.push_back({.geometry = std::make_shared<const RigGeometry>(RigGeometry{*part.mesh}),
                                 .node = top + 1,
                                 .material = part.material});
    }
}

std::vector<int> materialsOf(const ModelTree& tree, const ModelNode& node) {
    std::vector<int> materials;
    std::set<const RigGeometry*> seen;
    for (const int index : node.instances) {
        const RigInstance& instance = tree.rig.instances[index];
        if (seen.insert(instance.geometry.get()).second) materials.push_back(instance.material);
    }
    return materials;
}

std::vector<float> morphWeightsOf(const ModelTree& tree, const ModelNode& node) {
    if (node.instances.empty()) return {};
    const RigInstance& first = tree.rig.instances[node.instances.front()];
    std::vector<float> weights = tree.rig.nodes[first.node].morphWeights;
    weights.resize(first.geometry->targets.size());
    return weights;
}

NodePlacement placementOf(const ModelTree& tree, const ModelNode& node, const ModelChoice& choice) {
    const glm::dmat3 change = meshFromFile(tree, choice);
    const glm::dmat3 back = glm::inverse(change);
    const auto& [translation, rotation, scale] = node.placement;
    const glm::dmat3 stretch = change * glm::dmat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z) * back;
    const glm::dquat turn = node.parent < 0 ? uprightTurnOf(tree, choice) : glm::dquat(1, 0, 0, 0);
    return {turn * (change * translation),
            turn * glm::quat_cast(change * glm::mat3_cast(rotation) * back),
            {stretch[0][0], stretch[1][1], stretch[2][2]}};
}

Model modelOf(ModelTree tree) {
    Model model = modelOf(std::move(tree.rig), std::move(tree.materials));
    model.meshNames = meshNamesOf(tree.nodes);
    return model;
}

Model modelOf(const ModelTree& tree, const ModelChoice& choice, bool withClips) {
    Rig rig;
    std::vector<ModelMaterial> materials;
    if (choice.node) {
        const auto found = tree.nodeWithMesh.find(*choice.node);
        if (found == tree.nodeWithMesh.end()) throw unknownName("mesh on a node", *choice.node, tree.nodeWithMesh);
        const ModelNode& node = tree.nodes[found->second];
        rig = rigOfNode(tree, node, choice, withClips && !tree.rig.clips.empty());
        for (const int material : materialsOf(tree, node)) materials.push_back(tree.materials[material]);
    } else {
        rig = rigOfShownNodes(tree, withClips);
        rig.modelFromFile = glm::mat4(turnOf(choice)) * tree.rig.modelFromFile;
        materials = tree.materials;
    }
    changeGeometries(rig, choice);
    Model model = modelOf(std::move(rig), std::move(materials));
    if (!choice.node) model.meshNames = tree.meshNames;
    return model;
}

}  // namespace wavereel
