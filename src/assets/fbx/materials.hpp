#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "assets/fbx/document.hpp"
#include "assets/model.hpp"
#include "assets/reading/model_files.hpp"

namespace wavereel {

struct FbxMaterialUse {
    const FbxObject* material = nullptr;           ///< Null for faces that have none.
    std::span<const std::string_view> uvSetNames;  ///< Of the first mesh that uses it.
};

/// Each as `lambert`, with its colour, opacity and emission and their maps, be those files or embedded.
std::vector<ModelMaterial> readFbxMaterials(const FbxDocument& document, std::span<const FbxMaterialUse> uses,
                                            ModelFiles& files);

/// Whether a texture on this property of a material is used.
bool isFbxMapRead(std::string_view property);

}  // namespace wavereel
