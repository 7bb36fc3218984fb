#include "physics/body_shape.hpp"

#include <btBulletCollisionCommon.h>
#include <glm/gtc/quaternion.hpp>

#include "physics/bullet.hpp"
#include "scene/evaluation/rotation.hpp"

namespace wavereel {
namespace {

Collider compoundOf(std::vector<Collider> colliders) {
    struct Compound {
        std::vector<Collider> parts;
        btCompoundShape shape;
    };
    const auto compound = std::make_shared<Compound>();
    compound->parts = std::move(colliders);
    Collider whole{.shape = {compound, &compound->shape}};
    btCompoundShape asPlaced(false);
    std::vector<btScalar> masses;
    for (const Collider& part : compound->parts) {
        asPlaced.addChildShape(part.frame, part.shape.get());
        whole.volume += masses.emplace_back(part.volume);
    }
    for (btScalar& mass : masses) mass /= whole.volume;
    asPlaced.calculatePrincipalAxisTransform(masses.data(), whole.frame, whole.unitInertia.emplace());
    for (const Collider& part : compound->parts)
        compound->shape.addChildShape(whole.frame.inverseTimes(part.frame), part.shape.get());
    return whole;
}

}  // namespace

BodyShape::BodyShape(const Object& object, std::span<const BodyCollider> colliders)
    : object_(object), colliders_(colliders) {
    for (const BodyCollider& collider : colliders)
        makers_.emplace_back(collider.geometry ? *collider.geometry : object.geometry,
                             collider.convex || object.isDynamic());
}

const Collider& BodyShape::at(const glm::vec3& scale) {
    if (last_.shape && sameScale(scale, last_.scale)) return last_;
    std::vector<Collider> parts;
    for (size_t index = 0; index < colliders_.size(); ++index) parts.push_back(partAt(index, scale));
    if (parts.empty()) parts.push_back({std::make_shared<btSphereShape>(0.5)});
    last_ = parts.size() == 1 ? std::move(parts[0]) : compoundOf(std::move(parts));
    last_.scale = scale;
    return last_;
}

Collider BodyShape::partAt(size_t index, const glm::vec3& scale) {
    const BodyCollider& described = colliders_[index];
    const Geometry& geometry = described.geometry ? *described.geometry : object_.geometry;
    // The object's scale stretches each of the collider's axes, but does not shear them. A mirror turns them too.
    const glm::mat3 turn = rotationFromEuler(described.rotation);
    const glm::vec3 mirror = glm::mix(glm::vec3(1), glm::vec3(-1), glm::lessThan(scale, glm::vec3(0)));
    glm::mat3 mirroredTurn;
    glm::vec3 stretch;
    for (int axis = 0; axis < 3; ++axis) {
        mirroredTurn[axis] = mirror * turn[axis] * mirror[axis];
        stretch[axis] = static_cast<float>(glm::length(glm::dvec3(scale * turn[axis]))) * mirror[axis];
    }
    const glm::vec3 origin =
        described.position + (turn * (described.scale * geometry.origin()) - object_.geometry.origin());
    Collider part = makers_[index].at(stretch * described.scale);
    part.frame = toBullet(Pose{scale * origin, glm::quat_cast(mirroredTurn)}) * part.frame;
    return part;
}

}  // namespace wavereel
