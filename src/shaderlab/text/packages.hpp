#pragma once

#include <string_view>

// The packages of the Universal Render Pipeline, for which shaders/unity/urp stands.

namespace wavereel::shaderlab {

/// Whether an include's path leads into one of them, in any letter case.
bool isInUrp(std::string_view path);

/// The name of our file for such a path; empty if we have none.
std::string_view urpFileFor(std::string_view path);

}  // namespace wavereel::shaderlab
