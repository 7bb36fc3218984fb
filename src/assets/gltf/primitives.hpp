#pragma once

#include "assets/gltf/document.hpp"
#include "assets/gltf/materials.hpp"
#include "assets/rig/rig.hpp"

namespace wavereel {

/// Without reading any; 0 for points and lines.
size_t triangleCountOf(const GltfDocument& document, const tinygltf::Primitive& primitive);

/// The most that `readPrimitive` gives, without reading any.
size_t vertexCountOf(const GltfDocument& document, const tinygltf::Primitive& primitive);

/// Only the vertices that its triangles use, as many primitives may share one long list. It must have a triangle.
RigGeometry readPrimitive(const GltfDocument& document, const tinygltf::Primitive& primitive,
                          const GltfMaterial& material);

}  // namespace wavereel
