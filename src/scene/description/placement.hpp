#pragma once

#include <array>
#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "scene/animation/animated.hpp"

namespace wavereel {

/// How a thing is turned.
enum class Aim {
    Rotation,   ///< By Euler degrees.
    Direction,  ///< Its +Z along a direction in its parent's space.
    Point,      ///< Its +Z towards a point in the world.
    Object,     ///< Its +Z towards an object's origin.
};

/// Where an object, camera, light or projector is. Other objects are indices in `Scene::objects`, or -1.
struct Placement {
    AnimatedVec3 position;
    Aim aim = Aim::Rotation;
    AnimatedVec3 aimValue;  ///< The angles, direction or point.
    int aimObject = -1;
    AnimatedVec3 scale{glm::vec3(1)};
    int parent = -1;
    bool follows = false;  ///< It takes its parent's position, but neither its rotation nor its scale.
    int surface = -1;      ///< The object that it rides. Only objects do.

    /// What must be placed before it.
    std::array<int, 3> dependencies() const { return {parent, aimObject, surface}; }
};

/// A placement at one instant; one entry a copy.
struct Placed {
    /// Takes the positions in its meshes, which are measured from `Geometry::origin`, to those from `Scene::origin`.
    std::vector<glm::mat4> worldFromObject;
    /// Its own rotation after those of its parents, which no scale skews. Only a parent has more than the first.
    std::vector<glm::mat3> worldRotation;
    /// Kept only in a scene with far models, where `worldFromObject` cannot stand for it; see `worldFromOwnSpace`.
    std::vector<glm::dmat4> exact;

    /// From the object's own space, which its children are placed in and whose origin others look at.
    glm::dmat4 worldFromOwnSpace(size_t copy) const {
        return copy < exact.size() ? exact[copy] : glm::dmat4(worldFromObject[copy]);
    }
};

}  // namespace wavereel
