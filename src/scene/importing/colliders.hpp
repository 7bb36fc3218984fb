#pragma once

#include "scene/importing/conversion.hpp"

namespace wavereel::importing {

/// Whether a component is a Box, Sphere, Capsule or Mesh Collider that stops things.
bool isSolidCollider(const Part& component);

/// An entry of `collider` for the body of `owner`, which is the collider's node or lies above it. Null if it has no
/// mesh. Throws InputError.
Json colliderJson(Conversion& conversion, const Part& collider, const Node& owner);

/// An entry of `collider` for each mesh that a prefab has been given, as placed with its root at the origin.
Json collidersOfMeshes(const Conversion& prefab);

}  // namespace wavereel::importing
