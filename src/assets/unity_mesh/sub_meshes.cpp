#include "assets/unity_mesh/sub_meshes.hpp"

#include <algorithm>
#include <span>

#include "assets/mesh/geometry.hpp"
#include "assets/unity_mesh/vertices.hpp"

namespace wavereel::unity_mesh {
namespace {

enum class Topology : int64_t { Triangles, Strip, Quads };

Topology topologyOf(const unity::Value& subMesh) {
    return static_cast<Topology>(subMesh["topology"].integer());
}

size_t indexCountOf(const unity::Value& subMesh) {
    return static_cast<uint32_t>(subMesh["indexCount"].integer());
}

size_t trianglesIn(const unity::Value& subMesh) {
    const size_t count = indexCountOf(subMesh);
    switch (topologyOf(subMesh)) {
        case Topology::Triangles: return count / 3;
        case Topology::Strip: return std::max<size_t>(count, 2) - 2;
        case Topology::Quads: return count / 4 * 2;
    }
    return 0;
}

/// Where a triangle's corners are among its sub-mesh's indices.
std::array<size_t, 3> cornersOfTriangle(size_t triangle, Topology topology) {
    const size_t odd = triangle % 2;
    if (topology == Topology::Strip) return {triangle + odd, triangle + 1 - odd, triangle + 2};
    const size_t quad = triangle / 2 * 4;
    if (topology == Topology::Quads) return {quad, quad + 1 + odd, quad + 2 + odd};
    return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

std::vector<uint32_t> triangleListOf(const unity::Value& subMesh, const Vertices& vertices, int64_t indexBytes) {
    const auto first = static_cast<size_t>(static_cast<uint32_t>(subMesh["firstByte"].integer()) / indexBytes);
    const auto base = static_cast<uint32_t>(subMesh["baseVertex"].integer());
    const size_t triangles = trianglesIn(subMesh);
    const Topology topology = topologyOf(subMesh);
    if (triangles > 0 && first + indexCountOf(subMesh) > vertices.indices.size()) {
        throw InputError(fmt::format("a sub-mesh reaches past its {} indices", vertices.indices.size()));
    }
    std::vector<uint32_t> list;
    for (size_t triangle = 0; triangle < triangles; ++triangle) {
        for (const size_t corner : cornersOfTriangle(triangle, topology)) {
            list.push_back(base + vertices.indices[first + corner]);
            if (list.back() < vertices.positions.size()) continue;
            throw InputError(fmt::format("a face uses vertex {}, and it has {}, which count from 0", list.back(),
                                         vertices.positions.size()));
        }
    }
    return list;
}

template <class Attribute>
std::vector<Attribute> picked(const std::vector<glm::vec4>& all, std::span<const uint32_t> used) {
    std::vector<Attribute> some;
    if (all.empty()) return some;
    some.reserve(used.size());
    for (const uint32_t vertex : used) some.emplace_back(all[vertex]);
    return some;
}

/// A vertex without a normal takes that of the faces around it.
void completeNormals(Mesh& mesh) {
    std::vector<glm::dvec3> around(mesh.positions.size(), glm::dvec3(0));
    for (size_t at = 0; at < mesh.indices.size(); at += 3) {
        const auto corner = [&](size_t i) { return glm::dvec3(mesh.positions[mesh.indices[at + i]]); };
        const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (size_t i = 0; i < 3; ++i) around[mesh.indices[at + i]] += area;
    }
    mesh.normals.resize(around.size(), glm::vec3(0));
    for (size_t i = 0; i < around.size(); ++i) mesh.normals[i] = unitOr(mesh.normals[i], unitOr(around[i], {0, 1, 0}));
}

/// With only the vertices that it uses, in their order.
Mesh meshOfTriangles(std::vector<uint32_t> indices, const Vertices& vertices) {
    std::vector<uint32_t> used = indices;
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    for (uint32_t& index : indices) index = static_cast<uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    Mesh mesh{.positions = picked<glm::vec3>(vertices.positions, used),
              .normals = picked<glm::vec3>(vertices.normals, used),
              .uvs = picked<glm::vec2>(vertices.uvs[0], used),
              .uvs2 = picked<glm::vec2>(vertices.uvs[1], used),
              .uvs3 = picked<glm::vec2>(vertices.uvs[2], used),
              .uvs4 = picked<glm::vec2>(vertices.uvs[3], used),
              .tangents = picked<glm::vec4>(vertices.tangents, used),
              .colors = picked<Color>(vertices.colors, used),
              .indices = std::move(indices)};
    completeNormals(mesh);
    mesh.bounds = boundsOf(mesh.positions);
    return mesh;
}

}  // namespace

std::vector<Mesh> subMeshesOf(const unity::Value& mesh) {
    const bool isCompressed = mesh["m_CompressedMesh"]["m_Vertices"]["m_NumItems"].flag();
    const Vertices vertices = isCompressed ? compressedVerticesOf(mesh) : streamedVerticesOf(mesh);
    const int64_t indexBytes = indexBytesOf(mesh);
    std::vector<Mesh> meshes;
    for (const unity::Value& subMesh : mesh["m_SubMeshes"].items) {
        meshes.push_back(meshOfTriangles(triangleListOf(subMesh, vertices, indexBytes), vertices));
    }
    return meshes;
}

double triangleCountOf(const unity::Value& mesh) {
    double count = 0;
    for (const unity::Value& subMesh : mesh["m_SubMeshes"].items) count += static_cast<double>(trianglesIn(subMesh));
    return count;
}

}  // namespace wavereel::unity_mesh
