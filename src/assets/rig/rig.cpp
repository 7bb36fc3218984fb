#include "assets/rig/rig.hpp"

#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x3.hpp>

#include "assets/mesh/geometry.hpp"

namespace wavereel {
namespace {

/// An affine map, with what it does to normals.
struct VertexMap {
    glm::mat4x3 points;
    glm::mat3 normals;
    bool mirrors;

    explicit VertexMap(const glm::mat4x3& map) : points(map) {
        // Cofactors point the same way as the inverse transpose, and exist even when a scale is 0.
        normals = {glm::cross(map[1], map[2]), glm::cross(map[2], map[0]), glm::cross(map[0], map[1])};
        mirrors = glm::dot(map[0], normals[0]) < 0;
        if (mirrors) normals = -normals;
    }
};

/// For each node, the map to model space as measured from the rig's origin.
template <class Real>
std::vector<glm::mat4> placeNodes(const Rig& rig, std::span<const RigNode> nodes) {
    using Matrix = glm::mat<4, 4, Real>;
    using Vector = glm::vec<4, Real>;
    Matrix modelFromFile(rig.modelFromFile);
    modelFromFile[3] -= Vector(rig.origin, 0);
    std::vector<Matrix> modelFromNode;
    modelFromNode.reserve(nodes.size());
    for (const RigNode& node : nodes) {
        Matrix local(parentFromNode(node));
        local[3] += Vector(node.remainder, 0);
        modelFromNode.push_back((node.parent < 0 ? modelFromFile : modelFromNode[node.parent]) * local);
    }
    return {modelFromNode.begin(), modelFromNode.end()};
}

/// Turns a rig's instances into meshes in model space, in one pose.
class RigBaker {
public:
    RigBaker(const Rig& rig, std::vector<RigNode> nodes)
        : rig_(rig),
          nodes_(std::move(nodes)),
          modelFromNode_(rig.origin == glm::vec3(0) ? placeNodes<float>(rig, nodes_)
                                                    : placeNodes<double>(rig, nodes_)) {}

    Mesh bake(const std::vector<int>& instances) const {
        Mesh mesh;
        for (const int instance : instances) append(rig_.instances[instance], mesh);
        mesh.bounds = boundsOf(mesh.positions);
        return mesh;
    }

private:
    void append(const RigInstance& instance, Mesh& mesh) const {
        const Mesh& rest = instance.geometry->mesh;
        const size_t first = mesh.positions.size();
        const auto copy = [&](auto attribute) {
            (mesh.*attribute).insert((mesh.*attribute).end(), (rest.*attribute).begin(), (rest.*attribute).end());
        };
        copy(&Mesh::positions);
        copy(&Mesh::normals);
        copy(&Mesh::tangents);
        copy(&Mesh::uvs);
        copy(&Mesh::uvs2);
        copy(&Mesh::uvs3);
        copy(&Mesh::uvs4);
        copy(&Mesh::colors);
        morph(instance, mesh, first);
        const bool mirrored = place(instance, mesh, first);

        // A mirror turns a triangle inside out, unless two corners are swapped.
        const size_t firstIndex = mesh.indices.size();
        copy(&Mesh::indices);
        for (size_t i = firstIndex; i < mesh.indices.size(); i += 3) {
            uint32_t* corners = &mesh.indices[i];
            for (int corner = 0; corner < 3; ++corner) corners[corner] += first;
            if (mirrored) std::swap(corners[1], corners[2]);
        }
        if (rest.normals.empty()) addFlatNormals(mesh, firstIndex);
    }

    void morph(const RigInstance& instance, Mesh& mesh, size_t first) const {
        const std::vector<float>& weights = nodes_[instance.node].morphWeights;
        const std::vector<MorphTarget>& targets = instance.geometry->targets;
        for (size_t index = 0; index < std::min(weights.size(), targets.size()); ++index) {
            const float weight = weights[index];
            if (weight == 0) continue;
            const MorphTarget& target = targets[index];
            for (size_t i = 0; i < target.positions.size(); ++i)
                mesh.positions[first + i] += weight * target.positions[i];
            for (size_t i = 0; i < target.normals.size(); ++i) mesh.normals[first + i] += weight * target.normals[i];
            for (size_t i = 0; i < target.tangents.size(); ++i) {
                mesh.tangents[first + i] += glm::vec4(weight * target.tangents[i], 0);
            }
        }
    }

    /// Takes the vertices from `first` on to model space, and tells whether most were mirrored.
    bool place(const RigInstance& instance, Mesh& mesh, size_t first) const {
        const VertexMap rigid(glm::mat4x3(modelFromNode_[instance.node] * instance.nodeFromMesh));
        const RigGeometry& geometry = *instance.geometry;
        if (instance.skin < 0 || geometry.influences.empty()) {
            for (size_t i = first; i < mesh.positions.size(); ++i) placeVertex(rigid, mesh, i);
            return rigid.mirrors;
        }

        std::vector<glm::mat4x3> joints;
        for (const Joint& joint : rig_.skins[instance.skin]) {
            joints.emplace_back(modelFromNode_[joint.node] * joint.jointFromMesh);
        }
        size_t mirrored = 0;
        const Influence* influence = geometry.influences.data();
        for (size_t i = first; i < mesh.positions.size(); ++i) {
            glm::mat4x3 sum(0);
            float total = 0;
            for (size_t slot = 0; slot < geometry.influencesPerVertex; ++slot, ++influence) {
                if (influence->weight <= 0) continue;
                sum += influence->weight * joints[influence->joint];
                total += influence->weight;
            }
            const VertexMap map = total > 0 ? VertexMap(sum * (1 / total)) : rigid;
            placeVertex(map, mesh, i);
            mirrored += map.mirrors ? 1 : 0;
        }
        return 2 * mirrored > mesh.positions.size() - first;
    }

    static void placeVertex(const VertexMap& map, Mesh& mesh, size_t i) {
        mesh.positions[i] = map.points * glm::vec4(mesh.positions[i], 1);
        if (i >= mesh.normals.size()) return;
        mesh.normals[i] = unitOr(map.normals * mesh.normals[i], {0, 1, 0});
        if (mesh.tangents.empty()) return;
        const glm::vec4 tangent = mesh.tangents[i];
        mesh.tangents[i] = {unitAcross(mesh.normals[i], map.points * glm::vec4(glm::vec3(tangent), 0)),
                            (tangent.w < 0) != map.mirrors ? -1 : 1};
    }

    static void addFlatNormals(Mesh& mesh, size_t firstIndex) {
        mesh.normals.resize(mesh.positions.size(), {0, 1, 0});
        for (size_t i = firstIndex; i < mesh.indices.size(); i += 3) {
            const auto at = [&](size_t corner) { return glm::dvec3(mesh.positions[mesh.indices[i + corner]]); };
            const glm::vec3 normal = unitOr(glm::cross(at(1) - at(0), at(2) - at(0)), {0, 1, 0});
            for (size_t corner = 0; corner < 3; ++corner) mesh.normals[mesh.indices[i + corner]] = normal;
        }
    }

    const Rig& rig_;
    std::vector<RigNode> nodes_;
    std::vector<glm::mat4> modelFromNode_;
};

/// For each instance, whether any of the clips has a channel that reaches it.
std::vector<bool> movedInstances(const Rig& rig, std::span<const int> clips) {
    std::vector<bool> moved(rig.nodes.size());
    std::vector<bool> morphed(rig.nodes.size());
    for (const int clip : clips) {
        for (const RigChannel& channel : rig.clips.at(clip).channels) {
            (channel.property == NodeProperty::MorphWeights ? morphed : moved)[channel.node] = true;
        }
    }
    for (size_t i = 0; i < rig.nodes.size(); ++i) {
        if (rig.nodes[i].parent >= 0 && moved[rig.nodes[i].parent]) moved[i] = true;
    }
    const auto jointMoves = [&](const Joint& joint) -> bool { return moved[joint.node]; };
    std::vector<bool> instances;
    instances.reserve(rig.instances.size());
    for (const RigInstance& instance : rig.instances) {
        instances.push_back(moved[instance.node] || morphed[instance.node] ||
                            (instance.skin >= 0 && std::ranges::any_of(rig.skins[instance.skin], jointMoves)));
    }
    return instances;
}

/// A file of ten thousand nodes should not cost as many draws. Blended instances stay apart, to be sorted.
std::vector<std::vector<int>> joinInstances(const Rig& rig, const std::vector<ModelMaterial>& materials) {
    std::vector<int> allClips(rig.clips.size());
    std::iota(allClips.begin(), allClips.end(), 0);
    const std::vector<bool> moved = movedInstances(rig, allClips);
    std::vector<std::vector<int>> parts;
    std::map<std::tuple<int, int, bool, bool, bool, bool, bool, bool, bool>, size_t> partOf;
    for (int i = 0; i < static_cast<int>(rig.instances.size()); ++i) {
        const RigInstance& instance = rig.instances[i];
        const Mesh& mesh = instance.geometry->mesh;
        if (mesh.indices.empty()) continue;
        const int apart = materials[instance.material].blend == Blend::Alpha ? i : -1;
        const auto [entry, isNew] =
            partOf.try_emplace({instance.material, apart, moved[i], mesh.uvs.empty(), mesh.uvs2.empty(),
                                mesh.uvs3.empty(), mesh.uvs4.empty(), mesh.tangents.empty(), mesh.colors.empty()},
                               parts.size());
        if (isNew) parts.emplace_back();
        parts[entry->second].push_back(i);
    }
    return parts;
}

std::vector<Clip> describeClips(const std::vector<RigClip>& rigClips) {
    std::vector<Clip> clips;
    std::set<std::string> taken;
    for (const RigClip& rigClip : rigClips) {
        Clip clip{rigClip.name.empty() ? std::to_string(clips.size()) : rigClip.name, rigClip.leastDuration};
        while (!taken.insert(clip.name).second) clip.name += fmt::format(".{}", clips.size());
        for (const RigChannel& channel : rigClip.channels) {
            clip.duration = std::max<double>(clip.duration, channel.times.back());
        }
        clips.push_back(std::move(clip));
    }
    return clips;
}

void bakeAtRest(const Rig& rig, Model& model) {
    model.parts.clear();
    model.bounds = {};
    const RigBaker baker(rig, rig.nodes);
    for (const std::vector<int>& instances : rig.parts) {
        auto mesh = std::make_shared<const Mesh>(baker.bake(instances));
        if (!std::ranges::all_of(mesh->positions, allFinite)) throw InputError("a position is not a finite number");
        model.bounds.add(mesh->bounds);
        model.parts.push_back({std::move(mesh), rig.instances[instances.front()].material});
    }
}

/// A material's thickness is in the space of its meshes, which baking leaves. The first of them decides.
void bakeThicknesses(const Rig& rig, std::span<ModelMaterial> materials) {
    std::vector<glm::mat4> modelFromNode;
    std::set<int> baked;
    for (const RigInstance& instance : rig.instances) {
        std::optional<float>& thickness = materials[instance.material].pbr.transmission.thickness;
        if (!thickness || !baked.insert(instance.material).second) continue;
        if (modelFromNode.empty()) modelFromNode = placeNodes<float>(rig, rig.nodes);
        const glm::mat3 axes(modelFromNode[instance.node] * instance.nodeFromMesh);
        *thickness *= std::cbrt(std::abs(glm::determinant(axes)));
    }
}

}  // namespace

glm::mat4 parentFromNode(const RigNode& node) {
    if (node.matrix) return *node.matrix;
    glm::mat4 matrix = glm::mat4_cast(node.rotation);
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= node.scale[axis];
    matrix[3] = {node.translation, 1};
    return matrix;
}

Model modelOf(Rig rig, std::vector<ModelMaterial> materials) {
    rig.parts = joinInstances(rig, materials);
    if (rig.parts.empty()) throw InputError("the file has no faces; points, lines and curves are not drawn");

    bakeThicknesses(rig, materials);
    Model model{.materials = std::move(materials), .clips = describeClips(rig.clips)};
    bakeAtRest(rig, model);
    model.origin = rig.origin = originFor(model.bounds);
    if (rig.origin != glm::vec3(0)) bakeAtRest(rig, model);
    if (!model.clips.empty()) model.rig = std::make_shared<const Rig>(std::move(rig));
    return model;
}

std::vector<std::shared_ptr<const Mesh>> pose(const Model& model, std::span<const ClipTime> times) {
    const Rig& rig = *model.rig;
    std::vector<int> clips(times.size());
    std::ranges::transform(times, clips.begin(), &ClipTime::clip);
    const std::vector<bool> moved = movedInstances(rig, clips);
    const RigBaker baker(rig, nodesAt(rig, times));
    std::vector<std::shared_ptr<const Mesh>> meshes;
    for (size_t part = 0; part < rig.parts.size(); ++part) {
        meshes.push_back(model.parts[part].mesh);
        if (std::ranges::none_of(rig.parts[part], [&](int instance) -> bool { return moved[instance]; })) continue;
        auto posed = std::make_shared<const Mesh>(baker.bake(rig.parts[part]));
        if (!std::ranges::all_of(posed->positions, allFinite)) {
            throw InputError(fmt::format("the clip \"{}\"{} takes a position out of the range of numbers at {} s",
                                         model.clips[clips[0]].name, clips.size() > 1 ? ", with the others," : "",
                                         times[0].seconds));
        }
        meshes.back() = std::move(posed);
    }
    return meshes;
}

Bounds clipBounds(const Model& model, std::span<const int> clips) {
    if (clips.empty()) return model.bounds;
    constexpr int steps = 16;
    Bounds bounds;
    for (int step = 0; step <= steps; ++step) {
        std::vector<ClipTime> times;
        for (const int clip : clips) times.push_back({clip, model.clips.at(clip).duration * step / steps});
        for (const auto& mesh : pose(model, times)) bounds.add(mesh->bounds);
    }
    return bounds;
}

}  // namespace wavereel
