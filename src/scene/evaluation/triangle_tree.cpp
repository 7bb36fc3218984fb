#include "scene/evaluation/triangle_tree.hpp"

#include <algorithm>
#include <cmath>

#include <glm/mat3x3.hpp>

namespace wavereel {
namespace {

/// The weights of a triangle's point that is nearest to the origin. The triangle may have no area.
glm::vec3 nearestWeights(const glm::mat3& corners) {
    const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    glm::vec3 weights;
    for (int corner = 0; corner < 3; ++corner) {
        const glm::vec3& next = corners[(corner + 1) % 3];
        weights[corner] = glm::dot(normal, glm::cross(next, corners[(corner + 2) % 3] - next));
    }
    const float sum = weights.x + weights.y + weights.z;
    if (sum > 0 && std::min({weights.x, weights.y, weights.z}) >= 0) return weights / sum;

    float least = std::numeric_limits<float>::infinity();
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        const glm::vec3 edge = corners[to] - corners[from];
        const float squared = glm::dot(edge, edge);
        const float part = squared > 0 ? std::clamp(-glm::dot(corners[from], edge) / squared, 0.0f, 1.0f) : 0;
        const float distance = glm::length(corners[from] + part * edge);
        if (distance >= least) continue;
        least = distance;
        weights = glm::vec3(0);
        weights[from] = 1 - part;
        weights[to] = part;
    }
    return weights;
}

}  // namespace

TriangleTree::TriangleTree(std::vector<std::shared_ptr<const Mesh>> parts) : parts_(std::move(parts)) {
    std::vector<Bounds> boxes;
    double doubleArea = 0;
    for (uint32_t part = 0; part < parts_.size(); ++part) {
        const std::vector<glm::vec3>& positions = parts_[part]->positions;
        for (uint32_t index = 0; index < parts_[part]->triangleCount(); ++index) {
            const glm::uvec3 corners = cornersOf(triangles_.emplace_back(Triangle{part, index}));
            Bounds& box = boxes.emplace_back();
            for (int corner = 0; corner < 3; ++corner) box.add(positions[corners[corner]]);
            const glm::vec3& start = positions[corners.x];
            doubleArea += glm::length(glm::cross(positions[corners.y] - start, positions[corners.z] - start));
        }
    }
    if (boxes.empty()) return;
    cellSize_ = static_cast<float>(std::sqrt(doubleArea / static_cast<double>(boxes.size())));
    boxes_ = BoxTree(boxes);
}

glm::uvec3 TriangleTree::cornersOf(Triangle triangle) const {
    const uint32_t* corners = &parts_[triangle.part]->indices[3 * size_t{triangle.index}];
    return {corners[0], corners[1], corners[2]};
}

bool TriangleTree::improve(const BoxTree::Search& search, Hit& best) const {
    bool improved = false;
    boxes_.visit(search, best.nearness,
                 [&](uint32_t number) { improved |= tryTriangle(triangles_[number], search, best); });
    return improved;
}

std::optional<TriangleTree::Hit> TriangleTree::nearestTo(const glm::vec3& point) const {
    BoxTree::Search search;
    search.spaceFromItems[3] = glm::vec4(-point, 1);
    Hit hit;
    return improve(search, hit) ? std::optional(hit) : std::nullopt;
}

glm::vec3 TriangleTree::pointOf(const Hit& hit) const {
    const std::vector<glm::vec3>& positions = parts_[hit.triangle.part]->positions;
    const glm::uvec3 corners = cornersOf(hit.triangle);
    return glm::mat3(positions[corners.x], positions[corners.y], positions[corners.z]) * hit.weights;
}

bool TriangleTree::tryTriangle(Triangle triangle, const BoxTree::Search& search, Hit& best) const {
    const glm::uvec3 indices = cornersOf(triangle);
    glm::mat3 corners;
    glm::vec3 heights;
    for (int corner = 0; corner < 3; ++corner) {
        corners[corner] = search.spaceFromItems * glm::vec4(parts_[triangle.part]->positions[indices[corner]], 1);
        heights[corner] = corners[corner].y;
        if (search.ignoresHeight) corners[corner].y = 0;
    }
    const glm::vec3 weights = nearestWeights(corners);
    const float distance = glm::length(corners * weights);
    const float height = glm::dot(heights, weights);
    const Nearness& known = best.nearness;
    const bool isBetter =
        std::abs(distance - known.distance) <= search.slack ? height > known.height : distance < known.distance;
    if (isBetter) best = {triangle, weights, {distance, height}};
    return isBetter;
}

}  // namespace wavereel
