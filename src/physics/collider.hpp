#pragma once

#include <array>
#include <memory>
#include <vector>

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include "scene/description/object.hpp"

namespace wavereel {

struct Collider {
    std::shared_ptr<btCollisionShape> shape;
    /// The shape's origin, which is the centre of mass, in the object's axes and at the object's scale.
    btVector3 center{0, 0, 0};
    glm::vec3 scale{1};  ///< The object's, which the shape was made for.
};

/// Equal but for the last digits, which waver when a turning matrix is taken apart.
bool sameScale(const glm::vec3& a, const glm::vec3& b);

/// Makes one object's colliders, at any scale: an exact box, sphere, capsule or cylinder where the scaled shape is
/// one, and otherwise the convex hull for a dynamic body and the triangles for another.
class ColliderMaker {
public:
    ColliderMaker(const Geometry& geometry, bool dynamic) : geometry_(geometry), dynamic_(dynamic) {}

    /// Calls in a row with one scale share a shape. It outlives this maker.
    const Collider& at(const glm::vec3& scale);

private:
    struct Triangles;

    Collider hull(const glm::vec3& scale);
    Collider triangles(const glm::vec3& scale);

    const Geometry& geometry_;
    bool dynamic_;
    std::vector<glm::vec3> hullPoints_;
    std::shared_ptr<Triangles> triangles_;
    Collider last_;
};

/// Half of a shape's least extent. Tolerances are parts of this, so that bodies of every size behave alike.
double halfThickness(const btCollisionShape& shape);

/// The corners, in its own space, of the triangle that a contact names in a shape made of triangles.
std::array<btVector3, 3> triangleOf(const btCollisionShape& shape, int part, int index);

}  // namespace wavereel
