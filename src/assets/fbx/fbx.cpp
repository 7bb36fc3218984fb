#include <algorithm>
#include <array>
#include <map>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "assets/fbx/ignored.hpp"
#include "assets/fbx/materials.hpp"
#include "assets/fbx/meshes.hpp"
#include "assets/fbx/takes.hpp"
#include "assets/mesh/geometry.hpp"
#include "assets/reading/model_formats.hpp"

namespace wavereel {
namespace {

/// To metres, with X mirrored.
glm::mat3 ownFromFbx(const FbxProperties& settings) {
    const double centimetres = settings.number("UnitScaleFactor", 1);
    const auto metres = static_cast<float>(0.01 * (centimetres > 0 ? centimetres : 1));
    return {-metres, 0, 0, 0, metres, 0, 0, 0, metres};
}

glm::mat4 modelFromFbx(const FbxProperties& settings) {
    const std::array<std::string, 3> names{"CoordAxis", "UpAxis", "FrontAxis"};
    glm::mat3 axes(0);
    for (int ours = 0; ours < 3; ++ours) {
        axes[settings.choice(names[ours], 3, ours)][ours] = settings.number(names[ours] + "Sign", 1) < 0 ? -1 : 1;
    }
    if (glm::determinant(axes) == 0) axes = glm::mat3(1);
    return {ownFromFbx(settings) * axes};
}

double framesPerSecondOf(const FbxProperties& settings) {
    const double custom = settings.number("CustomFrameRate");
    const auto rates = std::to_array<double>({30, 120, 100, 60, 50, 48, 30, 30, 30 / 1.001, 30 / 1.001, 25, 24, 1000,
                                              24 / 1.001, custom > 0 ? custom : 30, 96, 72, 60 / 1.001, 120 / 1.001});
    return rates[settings.choice("TimeMode", rates.size())];
}

/// From pivot to pivot, for an engine in which every child takes its parent's scale.
NodePlacement plainPlacementOf(const FbxNode& node, const FbxNode& parent) {
    const FbxPlacement own = node.placement(node.restPose, {});
    NodePlacement placement{own.translation + own.rotation * (own.scale * node.pivot()) - parent.pivot(), own.rotation,
                            own.scale};
    const glm::dvec3& above = parent.restPose[2];
    if (node.inheritance == FbxInheritance::Compensated && above.x * above.y * above.z != 0) placement.scale /= above;
    return placement;
}

enum class FbxMeshes { Shown, Hidden, All };

/// Whether a mesh's node has left the place where a cluster was bound to it.
bool hasLeftBindPose(const FbxObject& cluster, const glm::mat4& fileFromNode) {
    const std::vector<float> fileFromBone = cluster.record["TransformLink"].array<float>();
    const std::vector<float> boneFromNode = cluster.record["Transform"].array<float>();
    if (fileFromBone.size() != 16 || boneFromNode.size() != 16) return false;
    const glm::mat4 bound = glm::make_mat4(fileFromBone.data()) * glm::make_mat4(boneFromNode.data());
    return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int column) {
        return glm::distance(bound[column], fileFromNode[column]) > 0.01f * glm::length(bound[column]);
    });
}

class FbxReader {
public:
    FbxReader(std::string_view bytes, ModelFiles& files, FbxMeshes wanted)
        : document_(bytes), files_(files), nodes_(readFbxNodes(document_)) {
        chooseMeshes(wanted);
        if (!shown_.empty()) return;
        chooseMeshes(FbxMeshes::Hidden);
        if (!shown_.empty()) files_.warn("every mesh is hidden, so all are drawn");
    }

    int64_t triangleCount() const { return triangles_; }

    ModelTree read() {
        rig_.modelFromFile = modelFromFbx(document_.settings());
        addNodes();
        for (const auto& [geometry, node] : shown_) {
            const auto [entry, isNew] = meshes_.try_emplace(geometry);
            if (isNew) entry->second = readFbxMesh(*geometry);
            addMesh(entry->second, node);
        }
        readFbxTakes(document_, nodes_, morphs_, rig_);
        warnOfMovedSkin();
        warnOfIgnoredFbxFeatures(document_, files_);
        return {.nodes = std::move(treeNodes_),
                .rig = std::move(rig_),
                .materials = readFbxMaterials(document_, materials_, files_),
                .ownFromFile = ownFromFbx(document_.settings()),
                .framesPerSecond = framesPerSecondOf(document_.settings()),
                .hasUnreadClips = hasUnreadFbxTakes(document_)};
    }

private:
    RigNode& addRigNode(int parent, const glm::dvec3& translation) {
        const glm::vec3 rounded(translation);
        return rig_.nodes.emplace_back(
            RigNode{.parent = parent, .translation = rounded, .remainder = translation - glm::dvec3(rounded)});
    }

    void addNodes() {
        for (size_t index = 0; index < nodes_.size(); ++index) {
            const FbxNode& node = nodes_[index];
            const auto rigNodeOf = node.inheritance == FbxInheritance::AsMatrices ? scaledRigNode : unscaledRigNode;
            addRigNode(node.parent < 0 ? -1 : rigNodeOf(node.parent), node.rest.translation).rotation =
                node.rest.rotation;
            rig_.nodes.push_back({.parent = unscaledRigNode(index), .scale = node.rest.scale});
            nodeOf_.try_emplace(node.object, index);
            if (index == 0) continue;
            treeNodes_.push_back({.name = std::string(node.object->name),
                                  .parent = node.parent - 1,
                                  .placement = plainPlacementOf(node, nodes_[node.parent]),
                                  .rigNode = scaledRigNode(index),
                                  .pivot = node.pivot(),
                                  .hasMesh = !node.object->sourcesOf("Geometry", "Mesh").empty(),
                                  .isHidden = node.isHidden,
                                  .isCoarserLevel = node.isCoarserLevel});
        }
        for (const RigNode& node : rig_.nodes) {
            fileFromNode_.push_back((node.parent < 0 ? glm::mat4(1) : fileFromNode_[node.parent]) *
                                    parentFromNode(node));
        }
    }

    void chooseMeshes(FbxMeshes wanted) {
        std::map<const FbxObject*, int64_t> trianglesOf;
        for (size_t index = 0; index < nodes_.size(); ++index) {
            const bool isWanted =
                nodes_[index].isHidden == (wanted == FbxMeshes::Hidden) && !nodes_[index].isCoarserLevel;
            if (!isWanted && wanted != FbxMeshes::All) continue;
            for (const FbxObject* geometry : nodes_[index].object->sourcesOf("Geometry", "Mesh")) {
                const auto [entry, isNew] = trianglesOf.try_emplace(geometry);
                if (isNew) entry->second = countTrianglesOfFbxMesh(*geometry);
                if (entry->second > 0) shown_.emplace_back(geometry, index);
                triangles_ += entry->second;
                checkTriangleCount(static_cast<double>(triangles_));
            }
        }
    }

    /// On a node of its own, which holds its blend shapes' weights.
    void addMesh(const FbxMesh& mesh, size_t node) {
        deformers_.add(mesh.clusters.size());
        const auto holder = static_cast<int>(rig_.nodes.size());
        const glm::dmat4 nodeFromMesh = glm::translate(nodes_[node].nodeFromMesh(), mesh.origin);
        addRigNode(scaledRigNode(node), nodeFromMesh[3]).matrix = glm::mat4(nodeFromMesh);
        for (const FbxBlendChannel& channel : mesh.blendChannels) {
            deformers_.add(channel.fullPercents.size());
            channel.addWeights(channel.restPercent, rig_.nodes.back().morphWeights);
            morphs_.push_back({holder, &channel});
        }

        const int skin = addSkin(mesh, node, nodeFromMesh);
        const std::vector<const FbxObject*> materials = nodes_[node].object->sourcesOf("Material");
        for (const auto& [slot, geometry] : mesh.submeshes) {
            const FbxObject* material = slot < materials.size() ? materials[slot] : nullptr;
            const auto [entry, isNew] = materialIndices_.try_emplace(material, materials_.size());
            if (isNew) materials_.push_back({material, mesh.uvSetNames});
            if (node > 0) treeNodes_[node - 1].instances.push_back(static_cast<int>(rig_.instances.size()));
            rig_.instances.push_back({geometry, holder, skin, entry->second});
        }
    }

    int addSkin(const FbxMesh& mesh, size_t node, const glm::dmat4& nodeFromMesh) {
        if (mesh.clusters.empty()) return -1;
        std::vector<Joint>& skin = rig_.skins.emplace_back();
        for (const FbxObject* cluster : mesh.clusters) {
            const FbxObject& bone = *cluster->sourceAt({}, "Model");
            const auto joint = nodeOf_.find(&bone);
            if (joint == nodeOf_.end()) throw InputError(fmt::format("the bone \"{}\" is not in the scene", bone.name));
            const std::vector<double> boneFromNode = cluster->record["Transform"].array<double>();
            // Without a bind pose, the bone was bound where it rests.
            const glm::dmat4 bound = boneFromNode.size() == 16
                                         ? glm::make_mat4(boneFromNode.data())
                                         : glm::dmat4(glm::inverse(fileFromNode_[scaledRigNode(joint->second)]) *
                                                      fileFromNode_[scaledRigNode(node)]);
            skin.push_back({scaledRigNode(joint->second), bound * nodeFromMesh});
        }
        return static_cast<int>(rig_.skins.size()) - 1;
    }

    /// Maya moves a skinned mesh with its node too. Other editors and game engines leave it to the bones, as we do.
    void warnOfMovedSkin() {
        const FbxProperties origin(document_.file().root["FBXHeaderExtension"]["SceneInfo"]);
        if (!origin.text("Original|ApplicationName").starts_with("Maya")) return;
        std::vector<bool> animated(rig_.nodes.size());
        for (const RigClip& clip : rig_.clips) {
            for (const RigChannel& channel : clip.channels) animated[channel.node] = true;
        }
        for (size_t i = 1; i < animated.size(); ++i) animated[i] = animated[i] || animated[rig_.nodes[i].parent];
        for (const auto& [geometry, node] : shown_) {
            const std::vector<const FbxObject*>& clusters = meshes_.at(geometry).clusters;
            const int rigNode = scaledRigNode(node);
            if (clusters.empty() || !(animated[rigNode] || hasLeftBindPose(*clusters[0], fileFromNode_[rigNode])))
                continue;
            files_.warn(
                fmt::format("a skinned mesh's own move after binding is ignored (\"{}\"); move its bones instead",
                            nodes_[node].object->name));
            return;
        }
    }

    FbxDocument document_;
    ModelFiles& files_;
    std::vector<FbxNode> nodes_;
    std::vector<ModelNode> treeNodes_;                        ///< The same, without the root.
    std::vector<std::pair<const FbxObject*, size_t>> shown_;  ///< A geometry and its node.
    std::map<const FbxObject*, size_t> nodeOf_;
    std::map<const FbxObject*, FbxMesh> meshes_;
    std::map<const FbxObject*, int> materialIndices_;
    std::vector<FbxMaterialUse> materials_;
    std::vector<FbxMorph> morphs_;
    std::vector<glm::mat4> fileFromNode_;  ///< At rest, for the rig's nodes.
    int64_t triangles_ = 0;
    FbxTally deformers_{"the bones and blend shapes of all meshes", limits::copies};
    Rig rig_;
};

}  // namespace

Model loadFbx(std::string_view bytes, ModelFiles& files) {
    ModelTree tree = FbxReader(bytes, files, FbxMeshes::Shown).read();
    if (const Rig& rig = tree.rig; rig.instances.empty() && !rig.clips.empty()) {
        throw InputError(
            fmt::format("the file has animation (\"{}\") and no mesh to play it on; export it again "
                        "together with the mesh (Mixamo calls that \"With Skin\")",
                        rig.clips[*rig.currentClip].name));
    }
    return modelOf(std::move(tree));
}

ModelTree loadFbxTree(std::string_view bytes, ModelFiles& files) {
    return FbxReader(bytes, files, FbxMeshes::All).read();
}

int64_t countFbxTriangles(std::string_view bytes, ModelFiles& files) {
    return FbxReader(bytes, files, FbxMeshes::Shown).triangleCount();
}

}  // namespace wavereel
