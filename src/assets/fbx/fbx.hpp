#pragma once

#include <cstdint>
#include <string_view>

#include "assets/model.hpp"
#include "assets/reading/model_files.hpp"

namespace wavereel {

/// A binary or text FBX file of version 7, turned to +Y up and scaled to metres. Both throw InputError.
Model loadFbx(std::string_view bytes, ModelFiles& files);
int64_t countFbxTriangles(std::string_view bytes, ModelFiles& files);

}  // namespace wavereel
