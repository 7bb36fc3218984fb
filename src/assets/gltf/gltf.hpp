#pragma once

#include <string_view>

#include "assets/model.hpp"
#include "assets/reading/model_files.hpp"

namespace wavereel {

/// The default scene of a glTF 2.0 or GLB file. Throws InputError.
Model loadGltf(std::string_view bytes, ModelFiles& files);

/// How many triangles that would give, without reading an accessor or an image. Throws InputError.
int64_t countGltfTriangles(std::string_view bytes, ModelFiles& files);

}  // namespace wavereel
