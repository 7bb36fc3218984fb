#pragma once

#include <vector>

#include "assets/mesh/mesh.hpp"
#include "unity/serialized/value.hpp"

namespace wavereel::unity_mesh {

/// One for each of a Mesh object's sub-meshes, in order; one of lines or points has no triangles. Throws InputError,
/// with no location.
std::vector<Mesh> subMeshesOf(const unity::Value& mesh);

/// At least as many as those have.
double triangleCountOf(const unity::Value& mesh);

}  // namespace wavereel::unity_mesh
