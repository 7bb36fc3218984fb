#pragma once

#include <string_view>

#include "scene/description/math_tree.hpp"

namespace wavereel {

/// Reads what stands between TeX's dollar signs; docs/mathematics.md lists the commands. Throws an InputError, with no
/// location, that says where in the text the first mistake is.
MathTree parseTex(std::string_view text);

}  // namespace wavereel
