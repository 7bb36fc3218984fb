#include <set>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "assets/gltf/materials.hpp"
#include "assets/gltf/primitives.hpp"
#include "assets/mesh/geometry.hpp"
#include "assets/reading/model_formats.hpp"

namespace wavereel {
namespace {

class GltfRigReader {
public:
    /// Checks the limits, and reads no accessor or image.
    GltfRigReader(std::string_view bytes, ModelFiles& files) : document_(bytes, files), file_(document_.model()) {
        rig_.modelFromFile[0][0] = -1;
        readNodes();
        findShownMeshes();
        surveyPrimitives();
        checkKeyCount();
    }

    int64_t triangleCount() const { return static_cast<int64_t>(triangles_); }

    ModelTree read() {
        std::vector<GltfMaterial> materials = readGltfMaterials(document_, usedMaterials_);
        for (const tinygltf::Skin& skin : file_.skins) rig_.skins.push_back(readSkin(skin));
        for (const ShownMesh& shown : shown_) addInstances(shown, materials);
        for (const tinygltf::Animation& animation : file_.animations) rig_.clips.push_back(readClip(animation));

        std::vector<ModelMaterial> plain;
        plain.reserve(materials.size());
        for (GltfMaterial& each : materials) plain.push_back(std::move(each.material));
        const glm::mat3 mirror(rig_.modelFromFile);
        return {
            .nodes = std::move(nodes_), .rig = std::move(rig_), .materials = std::move(plain), .ownFromFile = mirror};
    }

private:
    struct ShownMesh {
        const tinygltf::Mesh* mesh;
        int rigNode;
        int skin = -1;
        const tinygltf::Value* copies = nullptr;  ///< The attributes of EXT_mesh_gpu_instancing.
    };

    int rigNodeOf(int fileNode) const { return document_.at(rigNodeOf_, fileNode, "node"); }

    /// Every node, because a joint may lie outside the scene. Parents come first.
    void readNodes() {
        std::vector<int> parents(file_.nodes.size(), -1);
        for (int node = 0; node < std::ssize(file_.nodes); ++node) {
            for (const int child : file_.nodes[node].children) {
                if (document_.at(parents, child, "node") != -1)
                    throw InputError(fmt::format("node {} has two parents", child));
                parents[child] = node;
            }
        }
        for (int node = 0; node < std::ssize(parents); ++node) {
            if (parents[node] == -1) fileNodes_.push_back(node);
        }
        rigNodeOf_.resize(file_.nodes.size());
        for (size_t i = 0; i < fileNodes_.size(); ++i) {
            const int node = fileNodes_[i];
            rigNodeOf_[node] = static_cast<int>(i);
            rig_.nodes.push_back(readNode(file_.nodes[node]));
            if (parents[node] != -1) rig_.nodes.back().parent = rigNodeOf_[parents[node]];
            nodes_.push_back({.name = file_.nodes[node].name,
                              .parent = rig_.nodes.back().parent,
                              .placement = placementIn(rig_.nodes.back()),
                              .rigNode = rigNodeOf_[node]});
            fileNodes_.insert(fileNodes_.end(), file_.nodes[node].children.begin(), file_.nodes[node].children.end());
        }
        if (fileNodes_.size() < file_.nodes.size()) throw InputError("a node is its own ancestor");
    }

    RigNode readNode(const tinygltf::Node& source) const {
        const auto has = [&](const std::vector<double>& numbers, size_t count, const char* name) {
            if (numbers.empty() || numbers.size() == count) return !numbers.empty();
            throw InputError(fmt::format("the {} of node \"{}\" should have {} numbers", name, source.name, count));
        };
        RigNode node;
        if (has(source.matrix, 16, "matrix")) node.matrix = glm::make_mat4(source.matrix.data());
        if (has(source.translation, 3, "translation")) node.translation = glm::make_vec3(source.translation.data());
        if (node.matrix || !source.translation.empty()) {
            const glm::dvec3 exact = glm::make_vec3(node.matrix ? &source.matrix[12] : source.translation.data());
            node.remainder = exact - glm::dvec3(glm::vec3(exact));
        }
        if (has(source.scale, 3, "scale")) node.scale = glm::make_vec3(source.scale.data());
        if (has(source.rotation, 4, "rotation")) node.rotation = rotationOfXyzw(glm::make_vec4(source.rotation.data()));
        if (source.mesh != -1) {
            const tinygltf::Mesh& mesh = document_.at(file_.meshes, source.mesh, "mesh");
            const std::vector<double>& weights = source.weights.empty() ? mesh.weights : source.weights;
            node.morphWeights.assign(weights.begin(), weights.end());
        }
        return node;
    }

    static NodePlacement placementIn(const RigNode& node) {
        if (!node.matrix) return {node.translation, node.rotation, node.scale};
        glm::dmat3 axes(*node.matrix);
        glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
        if (glm::determinant(axes) < 0) scale.x = -scale.x;
        for (int axis = 0; axis < 3; ++axis)
            axes[axis] = scale[axis] != 0 ? axes[axis] / scale[axis] : glm::dmat3(1)[axis];
        return {(*node.matrix)[3], glm::quat_cast(axes), scale};
    }

    static glm::quat rotationOfXyzw(const glm::vec4& xyzw) {
        return glm::normalize(glm::quat(xyzw.w, glm::vec3(xyzw)));
    }

    /// Those in the default scene. A file without scenes shows every node, and one without nodes every mesh.
    void findShownMeshes() {
        std::vector<bool> inScene(rig_.nodes.size(), file_.scenes.empty());
        if (!file_.scenes.empty()) {
            for (const int root : document_.at(file_.scenes, std::max(file_.defaultScene, 0), "scene").nodes) {
                inScene[rigNodeOf(root)] = true;
            }
        }
        for (int i = 0; i < std::ssize(rig_.nodes); ++i) {
            if (rig_.nodes[i].parent != -1 && inScene[rig_.nodes[i].parent]) inScene[i] = true;
            const tinygltf::Node& node = file_.nodes[fileNodes_[i]];
            if (!inScene[i] || node.mesh == -1) continue;
            const tinygltf::Value& copies =
                memberOf(extensionOf(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
            shown_.push_back({&file_.meshes[node.mesh], i, node.skin, copies.Keys().empty() ? nullptr : &copies});
        }
        if (!file_.nodes.empty()) return;
        for (const tinygltf::Mesh& mesh : file_.meshes) shown_.push_back({&mesh, 0});
        rig_.nodes.emplace_back();
        nodes_.emplace_back();
    }

    size_t copyCountOf(const ShownMesh& shown) const {
        if (shown.copies == nullptr) return 1;
        return document_.countOf(shown.copies->Get(shown.copies->Keys().front()).GetNumberAsInt());
    }

    void checkSum(double sum, int64_t limit, std::string_view what) const {
        if (sum <= static_cast<double>(limit)) return;
        throw InputError(fmt::format("the file has {:.0f} {}, and the limit is {}", sum, what, limit));
    }

    void surveyPrimitives() {
        std::set<const tinygltf::Primitive*> seen;
        double copies = 0;
        double morphed = 0;
        for (const ShownMesh& shown : shown_) {
            for (const tinygltf::Primitive& primitive : shown.mesh->primitives) {
                const size_t count = triangleCountOf(document_, primitive);
                triangles_ += static_cast<double>(count * copyCountOf(shown));
                copies += static_cast<double>(copyCountOf(shown));
                if (seen.insert(&primitive).second) {
                    morphed += static_cast<double>(vertexCountOf(document_, primitive) * primitive.targets.size());
                }
                if (count > 0 && materialOf_.try_emplace(primitive.material, usedMaterials_.size()).second) {
                    usedMaterials_.push_back(primitive.material);
                }
                if (primitive.mode < TINYGLTF_MODE_TRIANGLES) document_.files().warn("points and lines are not drawn");
            }
        }
        checkTriangleCount(triangles_);
        checkSum(copies, limits::copies, "placed meshes");
        checkSum(morphed, 3 * limits::meshTriangles, "vertices in its morph targets");
    }

    /// Channels may share an accessor, and each gets a copy.
    void checkKeyCount() const {
        double values = 0;
        for (const tinygltf::Animation& animation : file_.animations) {
            for (const tinygltf::AnimationChannel& channel : animation.channels) {
                const int output = document_.at(animation.samplers, channel.sampler, "animation sampler").output;
                values += static_cast<double>(document_.countOf(output));
            }
        }
        checkSum(values, 3 * limits::meshTriangles, "values in its clips");
    }

    std::vector<glm::mat4> placesOfCopies(const ShownMesh& shown) const {
        const size_t count = copyCountOf(shown);
        const auto read = [&]<class Value>(const char* name, Value fallback) {
            if (shown.copies == nullptr || !shown.copies->Has(name)) return std::vector<Value>(count, fallback);
            std::vector<Value> values = document_.values<Value>(shown.copies->Get(name).GetNumberAsInt());
            if (values.size() != count) throw InputError("the attributes of EXT_mesh_gpu_instancing differ in length");
            return values;
        };
        const std::vector<glm::vec3> translations = read("TRANSLATION", glm::vec3(0));
        const std::vector<glm::vec4> rotations = read("ROTATION", glm::vec4(0, 0, 0, 1));
        const std::vector<glm::vec3> scales = read("SCALE", glm::vec3(1));
        std::vector<glm::mat4> places;
        for (size_t i = 0; i < count; ++i) {
            places.push_back(parentFromNode(
                {.translation = translations[i], .rotation = rotationOfXyzw(rotations[i]), .scale = scales[i]}));
        }
        return places;
    }

    void addInstances(const ShownMesh& shown, const std::vector<GltfMaterial>& materials) {
        for (const tinygltf::Primitive& primitive : shown.mesh->primitives) {
            if (triangleCountOf(document_, primitive) == 0) continue;
            const int material = materialOf_.at(primitive.material);
            std::shared_ptr<const RigGeometry>& geometry = geometryOf_[&primitive];
            if (!geometry) {
                geometry =
                    std::make_shared<const RigGeometry>(readPrimitive(document_, primitive, materials[material]));
            }
            if (shown.skin != -1) checkJoints(*geometry, shown.skin);
            for (const glm::mat4& place : placesOfCopies(shown)) {
                nodes_[shown.rigNode].hasMesh = true;
                nodes_[shown.rigNode].instances.push_back(static_cast<int>(rig_.instances.size()));
                rig_.instances.push_back({geometry, shown.rigNode, shown.skin, material, place});
            }
        }
    }

    void checkJoints(const RigGeometry& geometry, int skin) const {
        const size_t joints = document_.at(rig_.skins, skin, "skin").size();
        for (const Influence& influence : geometry.influences) {
            if (influence.weight > 0 && influence.joint >= joints) {
                throw InputError(
                    fmt::format("a vertex uses joint {}, but skin {} has {}", influence.joint, skin, joints));
            }
        }
    }

    std::vector<Joint> readSkin(const tinygltf::Skin& skin) const {
        const std::vector<glm::mat4> matrices = skin.inverseBindMatrices == -1
                                                    ? std::vector<glm::mat4>(skin.joints.size(), glm::mat4(1))
                                                    : document_.values<glm::mat4>(skin.inverseBindMatrices);
        if (matrices.size() < skin.joints.size())
            throw InputError("a skin has fewer inverse bind matrices than joints");
        std::vector<Joint> joints;
        for (size_t i = 0; i < skin.joints.size(); ++i) joints.push_back({rigNodeOf(skin.joints[i]), matrices[i]});
        return joints;
    }

    RigClip readClip(const tinygltf::Animation& animation) const {
        static const std::map<std::string, NodeProperty> properties{{"translation", NodeProperty::Translation},
                                                                    {"rotation", NodeProperty::Rotation},
                                                                    {"scale", NodeProperty::Scale},
                                                                    {"weights", NodeProperty::MorphWeights}};
        RigClip clip{.name = animation.name};
        for (const tinygltf::AnimationChannel& source : animation.channels) {
            if (!properties.contains(source.target_path)) continue;  // Another path belongs to an extension.
            RigChannel channel{.node = rigNodeOf(source.target_node), .property = properties.at(source.target_path)};
            readKeys(document_.at(animation.samplers, source.sampler, "animation sampler"), channel);
            if (!channel.values.empty()) clip.channels.push_back(std::move(channel));
        }
        return clip;
    }

    void readKeys(const tinygltf::AnimationSampler& sampler, RigChannel& channel) const {
        if (sampler.interpolation == "STEP") channel.interpolation = Interpolation::Step;
        if (sampler.interpolation == "CUBICSPLINE") channel.interpolation = Interpolation::CubicSpline;
        const bool weights = channel.property == NodeProperty::MorphWeights;
        channel.times = document_.floats(sampler.input, 1);
        channel.values =
            document_.floats(sampler.output, weights ? 1 : (channel.property == NodeProperty::Rotation ? 4 : 3));

        const auto finite = [](float number) { return std::isfinite(number); };
        if (channel.times.empty() || !std::ranges::all_of(channel.times, finite) ||
            !std::ranges::is_sorted(channel.times)) {
            throw InputError(fmt::format("the key times in accessor {} do not rise", sampler.input));
        }
        const size_t keys = channel.times.size() * (channel.interpolation == Interpolation::CubicSpline ? 3 : 1);
        const size_t values = document_.countOf(sampler.output);
        if ((weights ? values % keys != 0 : values != keys) || !std::ranges::all_of(channel.values, finite)) {
            throw InputError(fmt::format("accessor {} does not hold a finite value for each key", sampler.output));
        }
    }

    const GltfDocument document_;
    const tinygltf::Model& file_;
    Rig rig_;
    std::vector<ModelNode> nodes_;  ///< As the rig's.
    std::vector<int> fileNodes_;    ///< For each of the rig's.
    std::vector<int> rigNodeOf_;
    std::vector<ShownMesh> shown_;
    double triangles_ = 0;
    std::vector<int> usedMaterials_;  ///< The file's, for each of the model's.
    std::map<int, int> materialOf_;   ///< The model's, for each of the file's that is in use.
    std::map<const tinygltf::Primitive*, std::shared_ptr<const RigGeometry>> geometryOf_;
};

}  // namespace

Model loadGltf(std::string_view bytes, ModelFiles& files) {
    return modelOf(loadGltfTree(bytes, files));
}

ModelTree loadGltfTree(std::string_view bytes, ModelFiles& files) {
    return GltfRigReader(bytes, files).read();
}

int64_t countGltfTriangles(std::string_view bytes, ModelFiles& files) {
    return GltfRigReader(bytes, files).triangleCount();
}

}  // namespace wavereel
