#pragma once

#include "scene/description/object.hpp"

namespace wavereel {

/// The meshes of one copy of an object that plays clips, as `pose` gives them.
std::vector<std::shared_ptr<const Mesh>> posedParts(const Object& object, Instant instant);

}  // namespace wavereel
