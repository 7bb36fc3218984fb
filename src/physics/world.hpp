#pragma once

#include <memory>

class btRigidBody;

namespace wavereel {

/// Bullet's world, with our rules for contacts, and with motion that cannot pass through anything.
class PhysicsWorld {
public:
    PhysicsWorld();
    ~PhysicsWorld();
    PhysicsWorld(const PhysicsWorld&) = delete;
    PhysicsWorld& operator=(const PhysicsWorld&) = delete;

    /// The body must outlive the world. A dynamic one must be convex, or a compound of convex shapes, and no other may
    /// be a compound.
    void add(btRigidBody& body);

    /// Advances by `Tracks::step`. A kinematic body pushes with the velocity that it was given, but the caller moves
    /// it afterwards.
    void step();

    /// To be called after moving a kinematic body, or giving it another shape.
    void noteMoved(btRigidBody& body);
    void noteReshaped(btRigidBody& body);

    /// Whether a dynamic body stands on something no steeper than 60 degrees.
    bool isSupported(const btRigidBody& body);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace wavereel
