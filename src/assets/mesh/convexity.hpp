#pragma once

#include "assets/mesh/mesh.hpp"

namespace wavereel {

/// Whether every triangle lies on the mesh's convex hull, and all face out of it or all into it. A ray then meets its
/// front faces at one depth at the most, and its back faces too. The answer is no for a mesh too large to try quickly.
bool isConvex(const Mesh& mesh);

}  // namespace wavereel
