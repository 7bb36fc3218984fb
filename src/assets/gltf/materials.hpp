#pragma once

#include <array>
#include <span>
#include <vector>

#include "assets/gltf/document.hpp"
#include "assets/model.hpp"

namespace wavereel {

struct GltfMaterial {
    ModelMaterial material;
    std::array<int, 2> uvSets{0, 1};  ///< The file's sets that become a mesh's two.
};

/// The materials with these indices, and their textures. -1 gives the default.
std::vector<GltfMaterial> readGltfMaterials(const GltfDocument& document, std::span<const int> indices);

}  // namespace wavereel
