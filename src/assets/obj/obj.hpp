#pragma once

#include <string_view>

#include "assets/model.hpp"
#include "assets/reading/model_files.hpp"

namespace wavereel {

/// One part for each material that faces use. Throws InputError.
Model loadObj(std::string_view text, ModelFiles& files);

}  // namespace wavereel
