#pragma once

#include "scene/description/scene.hpp"
#include "scene/reading/reader.hpp"

namespace wavereel {

/// Makes the meshes that a linked scene's objects describe, each once, and finds their clips. The scene's sums of
/// triangles and copies are checked first: past a limit, nothing is made. It works on a scene that had mistakes.
void loadMeshes(Reader& reader, Scene& scene);

}  // namespace wavereel
