#pragma once

#include <array>
#include <vector>

#include "physics/collider.hpp"

namespace wavereel {

/// The part of a body that lies under a plane.
struct Immersion {
    double volume = 0;
    btVector3 moment{0, 0, 0};  ///< The volume times its centre.
    double draft = 0;           ///< The depth of the lowest point.
};

/// The space that a dynamic body's collider fills, in the frame of its mass.
class HullVolume {
public:
    explicit HullVolume(const Collider& collider);

    /// Of the points p with dot(up, p) < level. `up` has unit length.
    Immersion under(const btVector3& up, double level) const;

private:
    struct Ball {
        btVector3 center;
        double radius = 0;
    };

    void add(const btCollisionShape& convex, const btTransform& frame);

    std::vector<Ball> balls_;
    std::vector<std::array<btVector3, 3>> triangles_;  ///< Of closed hulls.
    double correction_ = 1;                            ///< For what facets take from round shapes.
};

}  // namespace wavereel
