#pragma once

#include <vector>

#include "assets/model.hpp"
#include "assets/model_files.hpp"

struct aiScene;

namespace wavereel {

/// Every material as `lambert`, with its colour and opacity maps, be they files or embedded.
std::vector<ModelMaterial> readFbxMaterials(const aiScene& scene, ModelFiles& files);

}  // namespace wavereel
