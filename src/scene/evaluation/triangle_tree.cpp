#include "scene/evaluation/triangle_tree.hpp"

#include <algorithm>
#include <bit>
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
    std::vector<Item> items;
    Bounds centers;
    double doubleArea = 0;
    for (uint32_t part = 0; part < parts_.size(); ++part) {
        const std::vector<glm::vec3>& positions = parts_[part]->positions;
        for (uint32_t index = 0; index < parts_[part]->triangleCount(); ++index) {
            const glm::uvec3 corners = cornersOf({part, index});
            const glm::vec3& first = positions[corners.x];
            items.push_back({{part, index}, (first + positions[corners.y] + positions[corners.z]) / 3.0f});
            centers.add(items.back().center);
            doubleArea += glm::length(glm::cross(positions[corners.y] - first, positions[corners.z] - first));
        }
    }
    if (items.empty()) return;
    cellSize_ = static_cast<float>(std::sqrt(doubleArea / static_cast<double>(items.size())));
    boxes_.resize(2 * std::bit_ceil((items.size() + 3) / 4));
    build({.count = items.size()}, items, centers);
    triangles_.reserve(items.size());
    for (const Item& item : items) triangles_.push_back(item.triangle);
}

const Bounds& TriangleTree::build(const Node& node, std::vector<Item>& items, Bounds centers) {
    Bounds& box = boxes_[node.index];
    Item* first = &items[node.first];
    if (node.isLeaf()) {
        for (const Item* item = first; item != first + node.count; ++item) {
            const glm::uvec3 corners = cornersOf(item->triangle);
            for (int corner = 0; corner < 3; ++corner) box.add(parts_[item->triangle.part]->positions[corners[corner]]);
        }
        return box;
    }
    const glm::vec3 size = centers.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    Item* middle = first + node.low().count;
    std::nth_element(first, middle, first + node.count,
                     [axis](const Item& a, const Item& b) { return a.center[axis] < b.center[axis]; });
    Bounds upper = centers;
    centers.high[axis] = upper.low[axis] = middle->center[axis];
    box = build(node.low(), items, centers);
    box.add(build(node.high(), items, upper));
    return box;
}

glm::uvec3 TriangleTree::cornersOf(Triangle triangle) const {
    const uint32_t* corners = &parts_[triangle.part]->indices[3 * size_t{triangle.index}];
    return {corners[0], corners[1], corners[2]};
}

bool TriangleTree::improve(const Search& search, Hit& best) const {
    const Node root{.count = triangles_.size()};
    return root.count > 0 && prospectOf(root, search).mayBeat(best, search.slack) && visit(root, search, best);
}

TriangleTree::Prospect TriangleTree::prospectOf(const Node& node, const Search& search) const {
    const Bounds box = boxes_[node.index].transformed(search.spaceFromMesh);
    glm::vec3 gap = glm::max(glm::max(box.low, -box.high), 0.0f);
    if (search.ignoresHeight) gap.y = 0;
    return {node, glm::length(gap), box.high.y};
}

bool TriangleTree::visit(const Node& node, const Search& search, Hit& best) const {
    bool improved = false;
    if (node.isLeaf()) {
        for (size_t index = 0; index < node.count; ++index)
            improved |= tryTriangle(triangles_[node.first + index], search, best);
        return improved;
    }
    Prospect nearer = prospectOf(node.low(), search);
    Prospect further = prospectOf(node.high(), search);
    if (further.distance < nearer.distance) std::swap(nearer, further);
    if (nearer.mayBeat(best, search.slack)) improved |= visit(nearer.node, search, best);
    if (further.mayBeat(best, search.slack)) improved |= visit(further.node, search, best);
    return improved;
}

bool TriangleTree::tryTriangle(Triangle triangle, const Search& search, Hit& best) const {
    const glm::uvec3 indices = cornersOf(triangle);
    glm::mat3 corners;
    glm::vec3 heights;
    for (int corner = 0; corner < 3; ++corner) {
        corners[corner] = search.spaceFromMesh * glm::vec4(parts_[triangle.part]->positions[indices[corner]], 1);
        heights[corner] = corners[corner].y;
        if (search.ignoresHeight) corners[corner].y = 0;
    }
    const glm::vec3 weights = nearestWeights(corners);
    const float distance = glm::length(corners * weights);
    const float height = glm::dot(heights, weights);
    const bool isBetter =
        std::abs(distance - best.distance) <= search.slack ? height > best.height : distance < best.distance;
    if (isBetter) best = {triangle, weights, distance, height};
    return isBetter;
}

}  // namespace wavereel
