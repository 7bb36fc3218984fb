#include "assets/rig/smoothing.hpp"

#include <array>
#include <map>

#include "assets/mesh/polygons.hpp"

namespace wavereel {
namespace {

/// Every triangle in turn, with equal positions joined.
Polygons weldedTriangles(std::span<RigGeometry* const> submeshes) {
    Polygons polygons;
    std::map<std::array<float, 3>, uint32_t> points;
    for (const RigGeometry* submesh : submeshes) {
        std::vector<uint32_t> pointOf;
        for (const glm::vec3& position : submesh->mesh.positions) {
            const auto [entry, isNew] = points.try_emplace({position.x, position.y, position.z}, points.size());
            if (isNew) polygons.positions.push_back(position);
            pointOf.push_back(entry->second);
        }
        for (const uint32_t index : submesh->mesh.indices) {
            polygons.corners.push_back({.position = pointOf[index]});
            if (polygons.corners.size() % 3 == 0) polygons.faceStarts.push_back(polygons.corners.size());
        }
    }
    return polygons;
}

/// Makes vertex n a copy of the vertex `sources[n]`.
template <class Item>
void gatherVertices(std::vector<Item>& items, std::span<const uint32_t> sources, size_t perVertex = 1) {
    if (items.empty()) return;
    std::vector<Item> gathered;
    gathered.reserve(sources.size() * perVertex);
    for (const uint32_t source : sources) {
        const Item* first = &items[source * perVertex];
        gathered.insert(gathered.end(), first, first + perVertex);
    }
    items = std::move(gathered);
}

void giveNormals(RigGeometry& geometry, std::span<const Polygons::Corner> corners, std::span<const glm::vec3> normals) {
    Mesh& mesh = geometry.mesh;
    mesh.normals.clear();
    mesh.tangents.clear();
    std::vector<uint32_t> sources;
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> vertices;
    for (size_t i = 0; i < corners.size(); ++i) {
        const auto [entry, isNew] = vertices.try_emplace({mesh.indices[i], corners[i].normal}, sources.size());
        if (isNew) {
            sources.push_back(mesh.indices[i]);
            mesh.normals.push_back(normals[corners[i].normal]);
        }
        mesh.indices[i] = entry->second;
    }
    gatherVertices(mesh.positions, sources);
    for (auto* uvs : {&mesh.uvs, &mesh.uvs2, &mesh.uvs3, &mesh.uvs4}) gatherVertices(*uvs, sources);
    gatherVertices(mesh.colors, sources);
    gatherVertices(geometry.influences, sources, geometry.influencesPerVertex);
    for (MorphTarget& target : geometry.targets) {
        gatherVertices(target.positions, sources);
        gatherVertices(target.normals, sources);
        target.tangents.clear();
    }
}

}  // namespace

void remakeNormals(std::span<RigGeometry* const> submeshes, float creaseDegrees) {
    Polygons polygons = weldedTriangles(submeshes);
    addMissingNormals(polygons, std::vector(polygons.faceCount(), creaseAngleGroup), creaseDegrees);
    std::span<const Polygons::Corner> corners = polygons.corners;
    for (RigGeometry* submesh : submeshes) {
        const size_t count = submesh->mesh.indices.size();
        giveNormals(*submesh, corners.first(count), polygons.normals);
        corners = corners.subspan(count);
    }
}

}  // namespace wavereel
