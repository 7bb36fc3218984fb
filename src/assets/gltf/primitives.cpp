#include "assets/gltf/primitives.hpp"

#include <numeric>

#include "assets/mesh/geometry.hpp"

namespace wavereel {
namespace {

using GltfAttributes = std::map<std::string, int>;

size_t cornerCountOf(const GltfDocument& document, const tinygltf::Primitive& primitive) {
    return document.countOf(primitive.indices >= 0 ? primitive.indices : primitive.attributes.at("POSITION"));
}

/// Three of the file's vertices a triangle.
std::vector<uint32_t> triangleListOf(const GltfDocument& document, const tinygltf::Primitive& primitive) {
    std::vector<uint32_t> corners;
    if (primitive.indices >= 0) {
        corners = document.integers(primitive.indices);
    } else {
        corners.resize(cornerCountOf(document, primitive));
        std::iota(corners.begin(), corners.end(), 0);
    }
    const size_t vertices = document.countOf(primitive.attributes.at("POSITION"));
    if (const uint32_t largest = std::ranges::max(corners); largest >= vertices) {
        throw InputError(fmt::format("accessor {} has the index {}, but there are {} vertices", primitive.indices,
                                     largest, vertices));
    }
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) {
        corners.resize(corners.size() / 3 * 3);
        return corners;
    }
    std::vector<uint32_t> list;
    for (size_t i = 0; i + 2 < corners.size(); ++i) {
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            list.insert(list.end(), {corners[i + 1], corners[i + 2], corners[0]});
        } else {
            list.insert(list.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
        }
    }
    return list;
}

/// Renumbers `indices` from 0 in order of first use, and returns each new vertex's old number.
std::vector<uint32_t> renumber(std::vector<uint32_t>& indices) {
    constexpr uint32_t unused = std::numeric_limits<uint32_t>::max();
    const auto [lowest, highest] = std::ranges::minmax(indices);
    std::vector<uint32_t> newNumbers(highest - lowest + 1, unused);
    std::vector<uint32_t> oldNumbers;
    for (uint32_t& index : indices) {
        uint32_t& number = newNumbers[index - lowest];
        if (number == unused) {
            number = oldNumbers.size();
            oldNumbers.push_back(index);
        }
        index = number;
    }
    return oldNumbers;
}

float finiteOrZero(float value) {
    return std::isfinite(value) ? value : 0;
}

/// Reads attributes for a chosen list of the file's vertices.
class GltfVertexReader {
public:
    GltfVertexReader(const GltfDocument& document, const GltfAttributes& attributes, std::span<const uint32_t> vertices)
        : document_(document), attributes_(attributes), vertices_(vertices) {}

    /// Empty if there is no such attribute.
    template <class Value>
    std::vector<Value> read(const std::string& name) const {
        const auto found = attributes_.find(name);
        return found == attributes_.end() ? std::vector<Value>() : document_.values<Value>(found->second, vertices_);
    }

    std::vector<glm::vec2> uvs(int set) const {
        std::vector<glm::vec2> uvs = read<glm::vec2>(fmt::format("TEXCOORD_{}", set));
        for (glm::vec2& uv : uvs) uv = {finiteOrZero(uv.x), 1 - finiteOrZero(uv.y)};
        return uvs;
    }

    std::vector<Color> colors() const {
        if (!attributes_.contains("COLOR_0")) return {};
        std::vector<Color> colors;
        if (document_.at(document_.model().accessors, attributes_.at("COLOR_0"), "accessor").type ==
            TINYGLTF_TYPE_VEC3) {
            for (const glm::vec3& rgb : read<glm::vec3>("COLOR_0")) colors.emplace_back(rgb, 1);
        } else {
            colors = read<glm::vec4>("COLOR_0");
        }
        for (Color& color : colors) {
            for (int i = 0; i < 4; ++i) color[i] = std::clamp(finiteOrZero(color[i]), 0.0f, 1.0f);
            for (int i = 0; i < 3; ++i) color[i] = color[i] < 1 ? srgbFromLinear(color[i]) : 1;
        }
        return colors;
    }

    void readInfluences(RigGeometry& geometry) const {
        constexpr size_t mostSets = 16;
        const auto has = [&](const char* name, size_t set) {
            return attributes_.contains(fmt::format("{}_{}", name, set));
        };
        size_t sets = 0;
        while (sets < mostSets && has("JOINTS", sets) && has("WEIGHTS", sets)) ++sets;
        geometry.influencesPerVertex = 4 * sets;
        geometry.influences.resize(vertices_.size() * 4 * sets);
        for (size_t set = 0; set < sets; ++set) {
            const std::vector<glm::vec4> joints = read<glm::vec4>(fmt::format("JOINTS_{}", set));
            const std::vector<glm::vec4> weights = read<glm::vec4>(fmt::format("WEIGHTS_{}", set));
            for (size_t vertex = 0; vertex < joints.size(); ++vertex) {
                for (int slot = 0; slot < 4; ++slot) {
                    geometry.influences[4 * (vertex * sets + set) + slot] = {
                        static_cast<uint32_t>(std::clamp(finiteOrZero(joints[vertex][slot]), 0.0f, 1e9f)),
                        finiteOrZero(weights[vertex][slot])};
                }
            }
        }
    }

private:
    const GltfDocument& document_;
    const GltfAttributes& attributes_;
    std::span<const uint32_t> vertices_;
};

}  // namespace

size_t triangleCountOf(const GltfDocument& document, const tinygltf::Primitive& primitive) {
    if (!primitive.attributes.contains("POSITION")) return 0;
    const size_t corners = cornerCountOf(document, primitive);
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) return corners / 3;
    const bool chained = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP || primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
    return chained && corners >= 3 ? corners - 2 : 0;
}

size_t vertexCountOf(const GltfDocument& document, const tinygltf::Primitive& primitive) {
    const size_t corners = 3 * triangleCountOf(document, primitive);
    if (corners == 0 || !primitive.attributes.contains("NORMAL")) return corners;
    return std::min(corners, document.countOf(primitive.attributes.at("POSITION")));
}

RigGeometry readPrimitive(const GltfDocument& document, const tinygltf::Primitive& primitive,
                          const GltfMaterial& material) {
    RigGeometry geometry;
    Mesh& mesh = geometry.mesh;
    mesh.indices = triangleListOf(document, primitive);
    std::vector<uint32_t> vertices;
    if (primitive.attributes.contains("NORMAL")) {
        vertices = renumber(mesh.indices);
    } else {
        vertices = mesh.indices;  // glTF asks for flat faces, which cannot share vertices.
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
    }

    const GltfVertexReader reader(document, primitive.attributes, vertices);
    mesh.positions = reader.read<glm::vec3>("POSITION");
    mesh.normals = reader.read<glm::vec3>("NORMAL");
    if (!mesh.normals.empty()) mesh.tangents = reader.read<glm::vec4>("TANGENT");
    mesh.uvs = reader.uvs(material.uvSets[0]);
    mesh.uvs2 = reader.uvs(material.uvSets[1]);
    mesh.uvs3 = reader.uvs(2);
    mesh.uvs4 = reader.uvs(3);
    mesh.colors = reader.colors();
    reader.readInfluences(geometry);
    for (const GltfAttributes& attributes : primitive.targets) {
        const GltfVertexReader changes(document, attributes, vertices);
        MorphTarget& target = geometry.targets.emplace_back(changes.read<glm::vec3>("POSITION"));
        if (!mesh.normals.empty()) target.normals = changes.read<glm::vec3>("NORMAL");
        if (!mesh.tangents.empty()) target.tangents = changes.read<glm::vec3>("TANGENT");
    }
    return geometry;
}

}  // namespace wavereel
