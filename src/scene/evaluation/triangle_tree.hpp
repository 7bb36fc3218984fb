#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "assets/mesh/mesh.hpp"
#include "scene/evaluation/box_tree.hpp"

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
        Nearness nearness;
    };

    explicit TriangleTree(std::vector<std::shared_ptr<const Mesh>> parts);

    /// Replaces `best` if there is a better point, and says whether there was.
    bool improve(const BoxTree::Search& search, Hit& best) const;

    /// Nothing without triangles, or for a point that is not finite.
    std::optional<Hit> nearestTo(const glm::vec3& point) const;

    glm::vec3 pointOf(const Hit& hit) const;

    Bounds bounds() const { return boxes_.bounds(); }

    /// There must be one.
    Triangle first() const { return triangles_.front(); }

    glm::uvec3 cornersOf(Triangle triangle) const;

    /// The side of a square as large as two triangles of average area.
    float cellSize() const { return cellSize_; }

private:
    bool tryTriangle(Triangle triangle, const BoxTree::Search& search, Hit& best) const;

    std::vector<std::shared_ptr<const Mesh>> parts_;
    std::vector<Triangle> triangles_;
    BoxTree boxes_;
    float cellSize_ = 0;
};

}  // namespace wavereel
