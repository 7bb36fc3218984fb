#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "assets/mesh/mesh.hpp"

namespace wavereel {

/// A hierarchy of boxes around the triangles of an object's parts at rest.
class TriangleTree {
public:
    struct Triangle {
        uint32_t part = 0;
        uint32_t index = 0;
    };

    struct Hit {
        Triangle triangle;
        glm::vec3 weights{0};  ///< Of its corners.
        float distance = std::numeric_limits<float>::infinity();
        float height = std::numeric_limits<float>::lowest();
    };

    /// A search for the point that is nearest to the origin of some space.
    struct Search {
        glm::mat4 spaceFromMesh{1};
        bool ignoresHeight = false;  ///< Distances are along x and z only.
        float slack = 0;             ///< Of points that are as near but for this, the highest wins.
    };

    explicit TriangleTree(std::vector<std::shared_ptr<const Mesh>> parts);

    /// Replaces `best` if there is a better point, and says whether there was.
    bool improve(const Search& search, Hit& best) const;

    glm::uvec3 cornersOf(Triangle triangle) const;

    /// The side of a square as large as two triangles of average area.
    float cellSize() const { return cellSize_; }

private:
    struct Item {
        Triangle triangle;
        glm::vec3 center;
    };

    /// Node n has the children 2n + 1 and 2n + 2, with half of its triangles each.
    struct Node {
        size_t index = 0;
        size_t first = 0;
        size_t count = 0;

        bool isLeaf() const { return count <= 4; }
        Node low() const { return {2 * index + 1, first, count / 2}; }
        Node high() const { return {2 * index + 2, first + count / 2, count - count / 2}; }
    };

    /// The best that a node's box could hold.
    struct Prospect {
        Node node;
        float distance = 0;
        float height = 0;

        bool mayBeat(const Hit& best, float slack) const {
            return distance < best.distance - slack ||
                   (distance <= best.distance + slack && height > best.height + slack);
        }
    };

    const Bounds& build(const Node& node, std::vector<Item>& items, Bounds centers);
    Prospect prospectOf(const Node& node, const Search& search) const;
    bool visit(const Node& node, const Search& search, Hit& best) const;
    bool tryTriangle(Triangle triangle, const Search& search, Hit& best) const;

    std::vector<std::shared_ptr<const Mesh>> parts_;
    std::vector<Triangle> triangles_;
    std::vector<Bounds> boxes_;
    float cellSize_ = 0;
};

}  // namespace wavereel
