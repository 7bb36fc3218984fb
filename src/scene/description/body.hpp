#pragma once

#include <optional>
#include <vector>

#include "core/error.hpp"
#include "scene/animation/animated.hpp"
#include "scene/description/geometry.hpp"

namespace wavereel {

enum class BodyType { Dynamic, Static, Kinematic };

/// One of `move` and `jump` at least is set.
struct BodyInput {
    double at = 0;
    std::optional<glm::vec2> move;  ///< The velocity along x and z, held until the next move.
    std::optional<float> jump;      ///< The upward speed.
};

/// One of the shapes that a body collides with, in its object's space.
struct BodyCollider {
    std::optional<Geometry> geometry;  ///< Empty for the object's own.
    glm::vec3 position{0};
    glm::vec3 rotation{0};  ///< Euler degrees.
    glm::vec3 scale{1};
    bool convex = false;
};

/// How two bodies' frictions or bounces make their contact's. Of their two rules, the later one here counts.
enum class SurfaceMix { Geometric, Average, Minimum, Multiply, Maximum };

struct Body {
    BodyType type = BodyType::Dynamic;
    std::optional<float> mass;
    std::optional<float> density;  ///< In place of a mass.
    AnimatedVec3 velocity;         ///< At time 0, in the world. It may differ from copy to copy.
    AnimatedVec3 spin;             ///< Likewise: degrees a second about the world's axes.
    float bounce = 0;
    float friction = 0.5f;
    SurfaceMix bounceMix = SurfaceMix::Maximum;
    SurfaceMix frictionMix = SurfaceMix::Geometric;
    std::optional<glm::vec3> gravity;  ///< Empty for the usual.
    float drag = 0;
    float angularDrag = 0;
    glm::bvec3 lockPosition{false};  ///< Along and about the world's axes.
    glm::bvec3 lockRotation{false};
    std::vector<BodyCollider> colliders{BodyCollider()};
    std::vector<BodyInput> input;  ///< In order of time.
    SourceLocation where;
};

}  // namespace wavereel
