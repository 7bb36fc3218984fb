#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>

#include "assets/model.hpp"

// A tree of nodes, the meshes on it and the clips that move it, with glTF's meanings and in the file's own space.
// The glTF and FBX readers fill one in, and `modelOf` and `pose` bake it into meshes.

namespace wavereel {

struct RigNode {
    int parent = -1;  ///< Always an earlier node.
    glm::vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
    std::optional<glm::mat4> matrix;  ///< Stands for the three above, until a channel sets one of them.
    std::vector<float> morphWeights;
    glm::vec3 remainder{0};  ///< What rounding to floats took from the translation at rest, which matters far out.
};

struct Joint {
    int node = 0;
    glm::mat4 jointFromMesh{1};
};

struct Influence {
    uint32_t joint = 0;  ///< In the skin.
    float weight = 0;
};

/// What a weight of 1 adds to each vertex. A list may be empty.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> tangents;
};

struct RigGeometry {
    /// Right-handed and counter-clockwise, with our uvs and colours. Without normals, no two triangles share a
    /// vertex, and each is flat in every pose.
    Mesh mesh;
    size_t influencesPerVertex = 0;
    std::vector<Influence> influences;  ///< A vertex without any weight follows the mesh's node.
    std::vector<MorphTarget> targets;
};

struct RigInstance {
    std::shared_ptr<const RigGeometry> geometry;
    int node = 0;
    int skin = -1;
    int material = 0;
    glm::mat4 nodeFromMesh{1};
};

enum class NodeProperty { Translation, Rotation, Scale, MorphWeights };
enum class Interpolation { Step, Linear, CubicSpline };

struct RigChannel {
    int node = 0;
    NodeProperty property = NodeProperty::Translation;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times;  ///< In seconds, never falling, and at least one.
    /// The same number for each time; a rotation is x, y, z, w. A spline has in-tangent, value and out-tangent.
    std::vector<float> values;
    size_t firstWeight = 0;  ///< The morph target that a key's first value is for.
};

struct RigClip {
    std::string name;
    std::vector<RigChannel> channels;
    double leastDuration = 0;  ///< For a clip that goes on after its last key.
    double start = 0;          ///< In seconds on the file's own timeline. The channels' times count from there.
};

struct Rig {
    glm::mat4 modelFromFile{1};  ///< Mirrors X, after any change of unit and axes.
    std::vector<RigNode> nodes;
    std::vector<std::vector<Joint>> skins;
    std::vector<RigInstance> instances;
    std::vector<RigClip> clips;
    std::optional<int> currentClip;  ///< Where the clips are alternatives, as FBX's takes are: the one to show.

    // `modelOf` fills in the rest.
    std::vector<std::vector<int>> parts;  ///< The instances in each of `Model::parts`.
    glm::vec3 origin{0};                  ///< As `Model::origin`.
};

glm::mat4 parentFromNode(const RigNode& node);

/// The nodes with the clips played together.
std::vector<RigNode> nodesAt(const Rig& rig, std::span<const ClipTime> times);

/// Joins instances that look alike into parts, and bakes those at rest. Every index in the rig must be in range.
/// Throws InputError if there are no triangles or a position is not finite.
Model modelOf(Rig rig, std::vector<ModelMaterial> materials);

}  // namespace wavereel
