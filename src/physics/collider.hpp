#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include "scene/description/geometry.hpp"

class btConvexHullComputer;

namespace wavereel {

struct Collider {
    std::shared_ptr<btCollisionShape> shape;
    /// The shape's origin and axes, which are those of its mass, in the object's axes and at the object's scale.
    btTransform frame = btTransform::getIdentity();
    double volume = 0;                     ///< Unless it is made of triangles.
    std::optional<btVector3> unitInertia;  ///< Of a compound of 1 kg, where Bullet's own would be that of its box.
    glm::vec3 scale{1};                    ///< The object's, which the shape was made for.
};

/// Equal but for the last digits, which waver when a turning matrix is taken apart.
bool sameScale(const glm::vec3& a, const glm::vec3& b);

/// Makes one mesh's colliders, at any scale: an exact box, sphere, capsule or cylinder where the scaled shape is
/// one, and otherwise its convex hull or its triangles.
class ColliderMaker {
public:
    ColliderMaker(const Geometry& geometry, bool convex) : geometry_(geometry), convex_(convex) {}

    /// Calls in a row with one scale share a shape. It outlives this maker.
    const Collider& at(const glm::vec3& scale);

private:
    struct Triangles;

    Collider hull(const glm::vec3& scale);
    Collider triangles(const glm::vec3& scale);

    const Geometry& geometry_;
    bool convex_;
    std::vector<glm::vec3> hullPoints_;
    std::shared_ptr<Triangles> triangles_;
    Collider last_;
};

/// Gives `hull` back.
btConvexHullComputer& computeHull(btConvexHullComputer& hull, const std::vector<btVector3>& points);

/// Each is wound so that its corners' triple product is positive, measured from a point inside.
std::vector<std::array<btVector3, 3>> trianglesOf(const btConvexHullComputer& hull);

/// Half of a shape's least extent, or of its thinnest part's. Tolerances are parts of this, so that bodies of every
/// size behave alike.
double halfThickness(const btCollisionShape& shape);

/// The corners, in its own space, of the triangle that a contact names in a shape made of triangles.
std::array<btVector3, 3> triangleOf(const btCollisionShape& shape, int part, int index);

}  // namespace wavereel
