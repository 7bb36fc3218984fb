#pragma once

#include <array>
#include <string_view>

namespace wavereel {

/// How a shader that is given alone is shown.
enum class ShaderUse { Surface, ImageEffect, Projector, Sky };

/// As `--as` names them.
constexpr std::array<std::string_view, 4> shaderUseNames{"surface", "effect", "projector", "sky"};

}  // namespace wavereel
