#pragma once

#include <vector>

#include "scene/description/scene.hpp"
#include "scene/reading/reader.hpp"

namespace wavereel {

/// Checks what only the whole scene can tell: cycles, counts and limits. It also settles the counts that objects
/// inherit, and works on a scene that had mistakes. Returns the objects, each after those that it depends on.
std::vector<int> linkScene(Reader& reader, Scene& scene);

}  // namespace wavereel
