#include "assets/fbx/fbx.hpp"

#include <array>
#include <mutex>

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "assets/fbx/materials.hpp"
#include "assets/fbx/meshes.hpp"
#include "assets/fbx/trial_run.hpp"
#include "assets/geometry.hpp"

namespace wavereel {
namespace {

glm::mat4 matrixOf(const aiMatrix4x4& rows) {
    return glm::transpose(glm::make_mat4(&rows.a1));
}

/// assimp leaves the file's axes and unit as they are, and only reports them.
glm::mat4 modelFromFbx(const aiScene& scene) {
    const auto setting = [&]<class Value>(const std::string& key, Value value) {
        if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, value);
        return value;
    };
    const std::array<std::string, 3> names{"CoordAxis", "UpAxis", "FrontAxis"};
    glm::mat3 axes(0);
    for (int ours = 0; ours < 3; ++ours) {
        axes[std::clamp(setting(names[ours], ours), 0, 2)][ours] = setting(names[ours] + "Sign", 1) < 0 ? -1 : 1;
    }
    if (glm::determinant(axes) == 0) axes = glm::mat3(1);
    const float centimetres = setting("UnitScaleFactor", 1.0f);
    const float metres = 0.01f * (centimetres > 0 ? centimetres : 1);
    return {glm::mat3(-metres, 0, 0, 0, metres, 0, 0, 0, metres) * axes};
}

/// A node with pivots, a joint orientation or a geometric transform comes from assimp as a chain: one helper node for
/// each factor of its transform, and under them the node itself, with none.
class FbxRigReader {
public:
    FbxRigReader(const aiScene& scene, SourceLocation where) : scene_(scene), where_(std::move(where)) {}

    Rig read() {
        rig_.modelFromFile = modelFromFbx(scene_);
        readNodes();
        checkTriangles();
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
            geometries_.push_back(std::make_shared<const RigGeometry>(geometryOfFbxMesh(*mesh, where_)));
        }
        for (int node = 0; node < std::ssize(sources_); ++node) addInstances(node);
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) readClip(*animation);
        return std::move(rig_);
    }

private:
    void readNodes() {
        sources_ = {scene_.mRootNode};
        rig_.nodes.resize(1);
        for (int index = 0; index < std::ssize(sources_); ++index) {
            const aiNode& source = *sources_[index];
            rig_.nodes[index].matrix = matrixOf(source.mTransformation);
            nodeNamed_.try_emplace(source.mName.C_Str(), index);
            sources_.insert(sources_.end(), source.mChildren, source.mChildren + source.mNumChildren);
            rig_.nodes.resize(sources_.size(), {.parent = index});
        }
    }

    /// A node's helpers whose factor's name starts with `factor`, from the nearest up to the first that does not.
    std::vector<int> helpersOf(int node, std::string_view factor = "") const {
        const std::string prefix = fmt::format("{}_$AssimpFbx$_{}", sources_[node]->mName.C_Str(), factor);
        std::vector<int> helpers;
        for (int above = rig_.nodes[node].parent; above >= 0 && nameOf(above).starts_with(prefix);
             above = rig_.nodes[above].parent) {
            helpers.push_back(above);
        }
        return helpers;
    }

    std::string_view nameOf(int node) const { return sources_[node]->mName.C_Str(); }

    /// 3ds Max's offset of a mesh from its node, which is no part of the node's place as a bone or in a skin.
    glm::mat4 geometricTransformOf(int node) const {
        glm::mat4 transform(1);
        for (const int helper : helpersOf(node, "Geometric")) transform = *rig_.nodes[helper].matrix * transform;
        return transform;
    }

    void checkTriangles() const {
        std::vector<double> inMesh;
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
            double& count = inMesh.emplace_back(0);
            for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces))
                count += std::max(face.mNumIndices, 2U) - 2;
        }
        double triangles = 0;
        for (const aiNode* node : sources_) {
            for (const uint32_t mesh : std::span(node->mMeshes, node->mNumMeshes)) triangles += inMesh[mesh];
        }
        checkTriangleCount(triangles, where_);
    }

    std::vector<Joint> skinOf(const aiMesh& mesh, int meshNode) const {
        std::vector<Joint> skin;
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto node = nodeNamed_.find(bone->mName.C_Str());
            if (node == nodeNamed_.end()) {
                throw InputError(where_, fmt::format("the bone \"{}\" does not exist", bone->mName.C_Str()));
            }
            skin.push_back({node->second, glm::inverse(geometricTransformOf(node->second)) *
                                              matrixOf(bone->mOffsetMatrix) * geometricTransformOf(meshNode)});
        }
        return skin;
    }

    void addInstances(int node) {
        for (const uint32_t index : std::span(sources_[node]->mMeshes, sources_[node]->mNumMeshes)) {
            const aiMesh& mesh = *scene_.mMeshes[index];
            rig_.instances.push_back(
                {geometries_[index], node, static_cast<int>(rig_.skins.size()), static_cast<int>(mesh.mMaterialIndex)});
            rig_.skins.push_back(skinOf(mesh, node));
            std::vector<float>& weights = rig_.nodes[node].morphWeights;
            weights.resize(std::max<size_t>(weights.size(), mesh.mNumAnimMeshes));
        }
    }

    void readClip(const aiAnimation& animation) {
        const double tick = 1 / (animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25);
        RigClip& clip = rig_.clips.emplace_back(animation.mName.C_Str());
        if (std::isfinite(animation.mDuration * tick)) clip.leastDuration = std::max(animation.mDuration * tick, 0.0);
        for (const aiNodeAnim* source : std::span(animation.mChannels, animation.mNumChannels)) {
            const auto node = nodeNamed_.find(source->mNodeName.C_Str());
            if (node != nodeNamed_.end()) addNodeChannels(node->second, *source, tick);
        }
        for (const aiMeshMorphAnim* source : std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
            const std::string name = source->mName.C_Str();  // The node's name, a star and a number.
            const auto node = nodeNamed_.find(name.substr(0, name.rfind('*')));
            if (node != nodeNamed_.end())
                addMorphChannels(node->second, std::span(source->mKeys, source->mNumKeys), tick);
        }
    }

    /// Keys for a node itself hold its whole transform, so its helpers must stand aside while they play. In those keys
    /// assimp 5.2 applies the post-rotation where FBX has its inverse.
    void addNodeChannels(int node, const aiNodeAnim& source, double tick) {
        std::vector<aiQuatKey> rotations(source.mRotationKeys, source.mRotationKeys + source.mNumRotationKeys);
        for (const int helper : helpersOf(node)) {
            rig_.clips.back().channels.push_back({.node = helper, .times = {0}, .values = {0, 0, 0}});
            if (!nameOf(helper).ends_with("_PostRotation")) continue;
            const aiQuaternion inverse(aiMatrix3x3(sources_[helper]->mTransformation));
            for (aiQuatKey& key : rotations) key.mValue = key.mValue * inverse * inverse;
        }
        addChannel({node, NodeProperty::Translation}, std::span(source.mPositionKeys, source.mNumPositionKeys), tick);
        addChannel({node, NodeProperty::Rotation}, std::span(rotations), tick);
        addChannel({node, NodeProperty::Scale}, std::span(source.mScalingKeys, source.mNumScalingKeys), tick);
    }

    template <class Key>
    void addChannel(RigChannel channel, std::span<Key> keys, double tick) {
        for (const Key& key : keys) {
            const auto seconds = static_cast<float>(key.mTime * tick);
            if (!std::isfinite(seconds) || (!channel.times.empty() && seconds < channel.times.back())) continue;
            channel.times.push_back(seconds);
            channel.values.insert(channel.values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
            if constexpr (std::is_same_v<Key, aiQuatKey>) channel.values.push_back(key.mValue.w);
        }
        if (!channel.times.empty()) rig_.clips.back().channels.push_back(std::move(channel));
    }

    /// A key lists only the shapes that have one at that time, so each shape gets a channel of its own.
    void addMorphChannels(int node, std::span<const aiMeshMorphKey> keys, double tick) {
        std::map<uint32_t, RigChannel> channels;
        for (const aiMeshMorphKey& key : keys) {
            for (uint32_t i = 0; i < key.mNumValuesAndWeights; ++i) {
                if (key.mValues[i] >= rig_.nodes[node].morphWeights.size()) continue;
                const RigChannel empty{
                    .node = node, .property = NodeProperty::MorphWeights, .firstWeight = key.mValues[i]};
                RigChannel& channel = channels.try_emplace(key.mValues[i], empty).first->second;
                channel.times.push_back(static_cast<float>(key.mTime * tick));
                channel.values.push_back(static_cast<float>(key.mWeights[i]));
            }
        }
        for (auto& [shape, channel] : channels) rig_.clips.back().channels.push_back(std::move(channel));
    }

    const aiScene& scene_;
    SourceLocation where_;
    Rig rig_;
    std::vector<const aiNode*> sources_;  ///< For each of the rig's nodes.
    std::map<std::string, int> nodeNamed_;
    std::vector<std::shared_ptr<const RigGeometry>> geometries_;
};

const aiScene& importFbx(Assimp::Importer& importer, std::string_view bytes, const SourceLocation& where) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 59.9f);
    const auto read = [&] {
        importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_GenSmoothNormals, "fbx");
    };

    // On some damaged files assimp aborts, overflows its stack or never returns, which would end a whole batch.
    // No other thread may be inside it when the process forks.
    static std::mutex inAssimp;
    const std::lock_guard lock(inAssimp);
    if (!survivesTrialRun(read, 10 + 2 * static_cast<int>(bytes.size() >> 20))) {
        throw InputError(where,
                         "the FBX reader cannot get through this file, which is probably damaged; export it again");
    }
    read();
    if (importer.GetScene() == nullptr) {
        throw InputError(where, fmt::format("cannot read this as FBX 2011 or later: {}", importer.GetErrorString()));
    }
    return *importer.GetScene();
}

}  // namespace

Model loadFbx(std::string_view bytes, ModelFiles& files) {
    Assimp::Importer importer;
    const aiScene& scene = importFbx(importer, bytes, files.where());
    Rig rig = FbxRigReader(scene, files.where()).read();
    return modelOf(std::move(rig), readFbxMaterials(scene, files), files.where());
}

}  // namespace wavereel
