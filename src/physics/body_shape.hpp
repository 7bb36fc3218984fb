#pragma once

#include <span>

#include "physics/collider.hpp"
#include "scene/description/object.hpp"

namespace wavereel {

/// Makes the one shape of some of a body's colliders, at any scale of its object. Several make a compound of even
/// density, which only a dynamic body may have. None make a ball that is only there to turn.
class BodyShape {
public:
    BodyShape(const Object& object, std::span<const BodyCollider> colliders);

    /// Calls in a row with one scale share a shape. It outlives this maker.
    const Collider& at(const glm::vec3& scale);

private:
    Collider partAt(size_t index, const glm::vec3& scale);

    const Object& object_;
    std::span<const BodyCollider> colliders_;
    std::vector<ColliderMaker> makers_;
    Collider last_;
};

}  // namespace wavereel
