#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "assets/mesh/polygons.hpp"
#include "assets/model.hpp"

namespace wavereel {

/// What assimp reads from a file that is known to be whole. `format` is its extension. Throws InputError.
Polygons importMesh(std::string_view bytes, const char* format);

/// Every position with all the digits that the file has; or none, if floats hold those.
using ExactPositions = std::function<std::vector<glm::dvec3>()>;

/// Corners without a normal get one as in the `smoothing` group. assimp gives floats, so a mesh that lies far out has
/// its positions read once more. Throws InputError.
Model modelOf(Polygons polygons, const TextureState& colorMap, uint32_t smoothing, const ExactPositions& exact);

}  // namespace wavereel
