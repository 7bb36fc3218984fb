#pragma once

#include "assets/rig.hpp"

struct aiMesh;

namespace wavereel {

/// Its triangles, with equal corners joined. Joint n is the mesh's bone n. Throws InputError at `where`.
RigGeometry geometryOfFbxMesh(const aiMesh& source, const SourceLocation& where);

}  // namespace wavereel
