#pragma once

#include "scene/description/shader_settings.hpp"

namespace wavereel {

/// Does for a stock shader what Unity's inspector would: turns on the keywords of the properties that are given, and
/// applies the presets that fit at time 0. Those never replace a given value, and do nothing at all for a material that
/// gives its own `_SrcBlend` or `_DstBlend`.
void applyInspector(ShaderSettings& settings);

}  // namespace wavereel
