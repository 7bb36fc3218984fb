#pragma once

#include <span>

#include "assets/rig/rig.hpp"

namespace wavereel {

/// Replaces the normals of one mesh's sub-meshes: faces that meet at a position are smooth if they differ by less than
/// `creaseDegrees`. Vertices are split where that takes it, and the file's tangents go.
void remakeNormals(std::span<RigGeometry* const> submeshes, float creaseDegrees);

}  // namespace wavereel
