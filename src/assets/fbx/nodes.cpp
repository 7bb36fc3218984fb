#include "assets/fbx/nodes.hpp"

#include <algorithm>
#include <set>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "core/limits.hpp"

namespace wavereel {
namespace {

/// Counted again for each place that a node has in the tree.
constexpr int64_t mostFbxConnections = 50'000'000;

/// The axes in the order in which they turn, in the file's numbering.
constexpr std::array<std::string_view, 6> fbxRotationOrders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};

glm::dquat fbxRotationOf(const glm::dvec3& degrees, int order = 0) {
    glm::dquat rotation(1, 0, 0, 0);
    for (const char letter : fbxRotationOrders[order]) {
        const int axis = letter - 'x';
        if (degrees[axis] != 0) rotation = glm::angleAxis(glm::radians(degrees[axis]), glm::dmat3(1)[axis]) * rotation;
    }
    return rotation;
}

/// By itself, which 3ds Max writes as `Show`, or by its display layer. Neither reaches its children.
bool isUnshown(const FbxObject& node) {
    const auto isOff = [](const FbxObject& object) { return object.properties.number("Show", 1) == 0; };
    return isOff(node) || std::ranges::any_of(node.targets, [&](const FbxConnection& target) {
               return target.object->subtype == "DisplayLayer" && isOff(*target.object);
           });
}

bool hasFbxSkin(const FbxObject& node) {
    return std::ranges::any_of(node.sourcesOf("Geometry", "Mesh"),
                               [](const FbxObject* mesh) { return !mesh->sourcesOf("Deformer", "Skin").empty(); });
}

/// A node that is yet to be added to the tree.
struct FbxBranch {
    const FbxObject* object;
    int parent = -1;
    size_t depth = 0;
    bool isInvisible = false;
    bool isCoarserLevel = false;
};

/// Game engines take siblings named `Rock_LOD0`, `Rock_LOD1` for a group too. Empty for any other name.
std::string_view stemOfLevel(std::string_view name) {
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    return stem.ends_with("_LOD") && stem != name ? stem : std::string_view();
}

std::vector<FbxBranch> branchesOf(const FbxBranch& parent, int index) {
    const std::vector<const FbxObject*> children = parent.object->sourcesOf("Model");
    const bool isLodGroup =
        parent.object->subtype == "LodGroup" || !parent.object->sourcesOf("NodeAttribute", "LodGroup").empty();
    std::set<std::string_view> firstLevels;
    for (const FbxObject* child : children) {
        if (child->name.ends_with("_LOD0")) firstLevels.insert(stemOfLevel(child->name));
    }

    std::vector<FbxBranch> branches;
    for (const FbxObject* child : children) {
        const bool isCoarser = isLodGroup
                                   ? !branches.empty()
                                   : firstLevels.contains(stemOfLevel(child->name)) && !child->name.ends_with("_LOD0");
        // A group sets its levels' visibility, from wherever the editor's camera happened to be.
        const bool isOff = !isLodGroup && child->properties.number("Visibility", 1) <= 0;
        const bool inherits = child->properties.number("Visibility Inheritance", 1) != 0;
        branches.push_back({.object = child,
                            .parent = index,
                            .depth = parent.depth + 1,
                            .isInvisible = isOff || (inherits && parent.isInvisible),
                            .isCoarserLevel = isCoarser || parent.isCoarserLevel});
    }
    return branches;
}

}  // namespace

FbxNode::FbxNode(const FbxObject& source, int parentIndex)
    : object(&source),
      parent(parentIndex),
      inheritance(static_cast<FbxInheritance>(source.properties.choice("InheritType", 3, 1))),
      restPose{source.properties.vector(fbxPoseProperties[0]), source.properties.vector(fbxPoseProperties[1]),
               source.properties.vector(fbxPoseProperties[2], 1)},
      rotationOffset_(source.properties.vector("RotationOffset")),
      rotationPivot_(source.properties.vector("RotationPivot")),
      scalingOffset_(source.properties.vector("ScalingOffset")),
      scalingPivot_(source.properties.vector("ScalingPivot")),
      isSkinned_(hasFbxSkin(source)) {
    const FbxProperties& properties = source.properties;
    if (properties.number("RotationActive", 1) == 0 || properties.number("RotationSpaceForLimitOnly") != 0) return;
    rotationOrder_ = properties.choice("RotationOrder", fbxRotationOrders.size());
    preRotation_ = fbxRotationOf(properties.vector("PreRotation"));
    postRotation_ = fbxRotationOf(properties.vector("PostRotation"));
}

FbxPlacement FbxNode::placement(const FbxPose& pose, const FbxPlacement& ofParent) const {
    const auto& [translation, degrees, scale] = pose;
    FbxPlacement result{.rotation =
                            preRotation_ * fbxRotationOf(degrees, rotationOrder_) * glm::conjugate(postRotation_)};
    const glm::dvec3 scaledOrigin = scalingOffset_ + scalingPivot_ - scale * scalingPivot_;
    result.translation =
        translation + rotationOffset_ + rotationPivot_ + result.rotation * (scaledOrigin - rotationPivot_);
    if (inheritance != FbxInheritance::AsMatrices) {
        result.translation *= ofParent.scale;
        result.inheritedScale = inheritance == FbxInheritance::Compensated ? ofParent.inheritedScale : ofParent.scale;
    }
    result.scale = scale * result.inheritedScale;
    return result;
}

glm::dmat4 FbxNode::nodeFromMesh() const {
    const FbxProperties& properties = object->properties;
    return glm::translate(glm::dmat4(1), properties.vector("GeometricTranslation")) *
           glm::mat4_cast(fbxRotationOf(properties.vector("GeometricRotation"))) *
           glm::scale(glm::dmat4(1), properties.vector("GeometricScaling", 1));
}

glm::dvec3 FbxNode::pivot() const {
    return isSkinned_ ? glm::dvec3(0) : rotationPivot_;
}

std::vector<FbxNode> readFbxNodes(const FbxDocument& document) {
    // All are found before any is made, since a few objects with several parents can stand for millions of nodes.
    FbxTally count{"the file's nodes", limits::copies, 1};
    FbxTally connections{"the connections of the file's nodes", mostFbxConnections};
    std::vector<FbxBranch> branches;
    for (std::vector<FbxBranch> waiting{{&document.root()}}; !waiting.empty();) {
        const FbxBranch& branch = branches.emplace_back(waiting.back());
        waiting.pop_back();
        if (branch.depth > document.objects().size()) throw damagedFbx("a node is its own ancestor");
        connections.add(branch.object->sources.size() + branch.object->targets.size());
        const std::vector<FbxBranch> children = branchesOf(branch, static_cast<int>(branches.size()) - 1);
        count.add(children.size());
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }

    std::vector<FbxNode> nodes;
    nodes.reserve(branches.size());
    for (const FbxBranch& branch : branches) {
        FbxNode& node = nodes.emplace_back(*branch.object, branch.parent);
        node.rest = node.placement(node.restPose, branch.parent < 0 ? FbxPlacement() : nodes[branch.parent].rest);
        node.isHidden = branch.isInvisible || isUnshown(*branch.object);
        node.isCoarserLevel = branch.isCoarserLevel;
    }
    return nodes;
}

}  // namespace wavereel
