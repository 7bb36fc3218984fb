#pragma once

#include <cstdint>
#include <string_view>

#include "assets/model.hpp"
#include "assets/reading/model_files.hpp"
#include "assets/rig/model_tree.hpp"

namespace wavereel {

/// Picks the reader by the file's extension. Throws InputError, which names a format that has none.
Model readModel(std::string_view bytes, ModelFiles& files);

/// The same file, node by node. A format that has no nodes gives one. Throws as `readModel` does.
ModelTree readModelTree(std::string_view bytes, ModelFiles& files);

/// At least as many as `readModel` would give, without the memory for a mesh. Throws as that does.
int64_t countModelTriangles(std::string_view bytes, ModelFiles& files);

}  // namespace wavereel
