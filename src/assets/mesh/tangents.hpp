#pragma once

#include <memory>
#include <vector>

#include <glm/vec4.hpp>

#include "assets/mesh/mesh.hpp"

namespace wavereel {

/// One tangent a vertex, as `Mesh::tangents` defines them: the mesh's own, or else ones that follow uv set 0 or 1.
/// Each has unit length and is at right angles to its normal, even where the uvs give no direction.
std::vector<glm::vec4> tangentsOf(const Mesh& mesh, int uvSet = 0);

/// Those of uv set 0, worked out once while the mesh lives. Any thread may call this.
std::shared_ptr<const std::vector<glm::vec4>> sharedTangentsOf(const std::shared_ptr<const Mesh>& mesh);

}  // namespace wavereel
