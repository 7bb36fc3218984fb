#pragma once

#include <cstdint>
#include <string_view>

#include "assets/model.hpp"
#include "assets/reading/model_files.hpp"

// Formats that hold one mesh, as text or binary. assimp reads them. It trusts every count and misses a missing end,
// so each file is first checked, and handed over in one plain spelling. All of these throw InputError.

namespace wavereel {

Model loadStl(std::string_view bytes, ModelFiles& files);
int64_t countStlTriangles(std::string_view bytes, ModelFiles& files);

Model loadPly(std::string_view bytes, ModelFiles& files);
int64_t countPlyTriangles(std::string_view bytes, ModelFiles& files);

}  // namespace wavereel
