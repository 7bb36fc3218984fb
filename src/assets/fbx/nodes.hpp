#pragma once

#include <array>
#include <string_view>
#include <vector>

#include <glm/ext/quaternion_double.hpp>
#include <glm/mat4x4.hpp>

#include "assets/fbx/document.hpp"

namespace wavereel {

/// The properties that a take moves a node by, and their values. Angles are in degrees.
constexpr std::array<std::string_view, 3> fbxPoseProperties{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};
using FbxPose = std::array<glm::dvec3, 3>;

/// A pose with the node's pivots, joint orientation and way of inheriting scale worked in.
struct FbxPlacement {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
    glm::dvec3 inheritedScale{1};  ///< The factor of `scale` that came from above.
};

/// How a node takes its parent's scale, in the file's numbering.
enum class FbxInheritance {
    AlongOwnAxes,
    AsMatrices,
    Compensated,  ///< Maya's joints: the parent's own scale moves the node, and does not stretch it.
};

struct FbxNode {
    FbxNode(const FbxObject& source, int parentIndex);

    /// Under a parent's `scale`, unless the inheritance is `AsMatrices`: then that is worked in too.
    FbxPlacement placement(const FbxPose& pose, const FbxPlacement& ofParent) const;

    /// 3ds Max's offset of a mesh from its node, which the node's children do not share.
    glm::dmat4 nodeFromMesh() const;

    /// What Unity makes its origin: the point that it turns about, unless its mesh is skinned.
    glm::dvec3 pivot() const;

    const FbxObject* object;
    int parent;
    FbxInheritance inheritance;
    FbxPose restPose;
    FbxPlacement rest;
    bool isHidden = false;
    bool isCoarserLevel = false;  ///< In a level of detail other than the first.

private:
    int rotationOrder_ = 0;
    glm::dquat preRotation_{1, 0, 0, 0};
    glm::dquat postRotation_{1, 0, 0, 0};
    glm::dvec3 rotationOffset_, rotationPivot_, scalingOffset_, scalingPivot_;
    bool isSkinned_;
};

/// The tree from its root, depth first. An object with several parents is a node under each. Throws InputError.
std::vector<FbxNode> readFbxNodes(const FbxDocument& document);

/// A node is two of the rig's, so that a child can hang from it without its scale.
constexpr int unscaledRigNode(size_t node) {
    return 2 * static_cast<int>(node);
}
constexpr int scaledRigNode(size_t node) {
    return unscaledRigNode(node) + 1;
}

}  // namespace wavereel
