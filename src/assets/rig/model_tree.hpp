#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <glm/ext/quaternion_double.hpp>
#include <glm/mat3x3.hpp>

#include "assets/rig/rig.hpp"

// A model file before its meshes are joined, so that each node's can be drawn by itself, as a game engine does.

namespace wavereel {

struct NodePlacement {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
};

struct ModelNode {
    std::string name;
    int parent = -1;          ///< Always an earlier node.
    NodePlacement placement;  ///< At rest, from its parent's pivot to its own, in the file's axes and unit.
    int rigNode = 0;
    glm::dvec3 pivot{0};  ///< The origin of its own space, in that of the rig's node.
    bool hasMesh = false;
    bool isHidden = false;
    bool isCoarserLevel = false;  ///< In a level of detail other than the first.
    std::vector<int> instances;   ///< Of the rig's. Each different geometry among them is a sub-mesh.
};

struct ModelTree {
    std::vector<ModelNode> nodes;
    Rig rig;  ///< With the hidden meshes too.
    std::vector<ModelMaterial> materials;
    glm::mat3 ownFromFile{1};     ///< As `Rig::modelFromFile`, without its change of axes.
    double framesPerSecond = 30;  ///< Of the timeline that its clips were made on.
    bool hasUnreadClips = false;  ///< The file has animation in a form too old to read.

    // `readModelTree` fills in the rest.
    std::vector<std::string> meshNames;       ///< See `meshNamesOf`.
    std::map<std::string, int> nodeWithMesh;  ///< By those names.
    std::multimap<std::string, int> nodesNamed;
    bool namesOtherFiles = false;
};

/// For each node, the name by which a scene asks for its mesh; empty without one. As with clips, a node that has no
/// name goes by its number, and a name that is taken gains the number.
std::vector<std::string> meshNamesOf(std::span<const ModelNode> nodes);

/// For a format without transforms: adds a node at the top, whose parts are in our conventions already, and are
/// measured from `origin`. A part without triangles keeps its place among the sub-meshes.
void addMeshNode(ModelTree& tree, std::string name, std::span<const ModelPart> parts, const glm::vec3& origin = {});

/// The material of each of a node's sub-meshes.
std::vector<int> materialsOf(const ModelTree& tree, const ModelNode& node);

/// One for each of its blend shapes, as the file was saved.
std::vector<float> morphWeightsOf(const ModelTree& tree, const ModelNode& node);

/// Where a node's mesh, as `choice` gives it, lies in that of its parent. A node at the top is stood upright as Unity
/// does it: by the shortest turn, whichever axis the file calls its front.
NodePlacement placementOf(const ModelTree& tree, const ModelNode& node, const ModelChoice& choice);

/// Every instance of the rig, in the model's space. Throws as the rig's `modelOf` does.
Model modelOf(ModelTree tree);

/// A node's model has a material for each sub-mesh. Its clips, if they are wanted, move it within the space that the
/// node has at rest. Throws InputError, with no location, if there is no such node, bone or blend shape.
Model modelOf(const ModelTree& tree, const ModelChoice& choice, bool withClips);

}  // namespace wavereel
