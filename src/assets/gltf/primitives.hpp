#pragma once

#include <array>

#include "assets/gltf/document.hpp"
#include "assets/rig.hpp"

namespace wavereel {

/// Without reading any; 0 for points and lines.
size_t triangleCountOf(const GltfDocument& document, const tinygltf::Primitive& primitive);

/// Only the vertices that its triangles use, as many primitives may share one long list. It must have a triangle.
RigGeometry readPrimitive(const GltfDocument& document, const tinygltf::Primitive& primitive,
                          std::array<int, 2> uvSets);

}  // namespace wavereel
