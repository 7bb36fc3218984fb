#pragma once

#include "scene/importing/conversion.hpp"

namespace wavereel::importing {

/// Gives a `body` to the objects that have a Rigidbody or colliders, if any of them is dynamic. It follows
/// `addRenderers`, so that a collider that is its object's mesh need not be written.
void addBodies(Conversion& conversion);

}  // namespace wavereel::importing
