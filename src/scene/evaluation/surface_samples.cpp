#include "scene/evaluation/surface_samples.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace wavereel {
namespace {

struct SampledVertex {
    glm::vec3 position{0};
    TriangleTree::Hit hit;
};

/// The vertices that `wanted(index)` and that some triangle has, each as a corner of its first.
template <class Wanted>
std::vector<SampledVertex> verticesAsCorners(const Geometry& geometry, const Wanted& wanted) {
    std::vector<SampledVertex> vertices;
    for (uint32_t part = 0; part < geometry.parts.size(); ++part) {
        const Mesh& mesh = *geometry.parts[part];
        std::vector<bool> seen(mesh.positions.size());
        for (uint32_t corner = 0; corner < mesh.indices.size(); ++corner) {
            const uint32_t index = mesh.indices[corner];
            if (seen[index] || !wanted(index)) continue;
            seen[index] = true;
            vertices.push_back({mesh.positions[index], {{part, corner / 3}}});
            vertices.back().hit.weights[static_cast<int>(corner % 3)] = 1;
        }
    }
    return vertices;
}

SurfaceSamples sampleLattice(const Geometry& geometry, int count) {
    const Mesh& mesh = *geometry.parts.front();
    const int columns = static_cast<int>(mesh.indices[1]);  // The first triangle starts with a step to the second row.
    const glm::ivec2 last(columns - 1, static_cast<int>(mesh.positions.size()) / columns - 1);
    const glm::vec3 size = mesh.bounds.size();
    const glm::vec2 cell = glm::vec2(size.x, size.z > 0 ? size.z : size.y) / glm::vec2(glm::max(last, 1));

    glm::ivec2 stride(1);
    const auto countAlong = [&](int axis) { return int64_t{last[axis] / stride[axis] + 1}; };
    while (countAlong(0) * countAlong(1) > count) {
        const glm::vec2 next = cell * glm::vec2(stride + 1);
        if (countAlong(1) == 1 || (countAlong(0) > 1 && next.x <= next.y)) ++stride.x;
        if (countAlong(0) == 1 || (countAlong(1) > 1 && next.y <= next.x)) ++stride.y;
    }
    const glm::ivec2 first = last % stride / 2;
    SurfaceSamples samples{.spacing = std::min(cell.x * stride.x, cell.y * stride.y)};
    const auto isOnLattice = [&](int index) { return glm::ivec2(index % columns, index / columns) % stride == first; };
    for (const SampledVertex& vertex : verticesAsCorners(geometry, isOnLattice)) samples.vertices.push_back(vertex.hit);
    return samples;
}

/// Each next one is the farthest from those before it.
SurfaceSamples sampleFarthest(const Geometry& geometry, int count) {
    constexpr size_t mostCandidates = 30'000;
    size_t total = 0;
    for (const auto& part : geometry.parts) total += part->positions.size();
    // A multiplicative hash, since every so many would fall into a mesh's rows.
    const double share = static_cast<double>(mostCandidates) / static_cast<double>(total);
    const std::vector<SampledVertex> candidates =
        verticesAsCorners(geometry, [&](uint32_t index) { return index * 0x9E3779B9u * 0x1p-32 < share; });

    SurfaceSamples samples;
    std::vector<float> distances(candidates.size(), std::numeric_limits<float>::infinity());
    const bool takesAll = std::ssize(candidates) <= count;
    for (int taken = 0; taken < std::min<int64_t>(count, std::ssize(candidates)); ++taken) {
        const auto farthest = std::ranges::max_element(distances);
        // Vertices that share a place, as at a cube's corner, show only if all do.
        if (*farthest <= 0 && !takesAll) break;
        if (taken > 0 && *farthest > 0) samples.spacing = 1.5f * *farthest;  // Gaps are from 1 to 2 times that.
        const SampledVertex& chosen = candidates[farthest - distances.begin()];
        samples.vertices.push_back(chosen.hit);
        *farthest = -1;
        for (size_t index = 0; index < candidates.size(); ++index)
            distances[index] = std::min(distances[index], glm::distance(candidates[index].position, chosen.position));
    }
    return samples;
}

}  // namespace

SurfaceSamples sampleVertices(const Geometry& geometry, int count) {
    const std::optional<Shape>& shape = geometry.shape;
    const bool isFlat = shape && (shape->type == ShapeType::Plane || shape->type == ShapeType::Quad);
    return isFlat || geometry.heightMap ? sampleLattice(geometry, count) : sampleFarthest(geometry, count);
}

}  // namespace wavereel
