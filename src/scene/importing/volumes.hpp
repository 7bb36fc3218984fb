#pragma once

#include "scene/importing/conversion.hpp"

namespace wavereel::importing {

/// Gives `output` the tone mapping, exposure and bloom of the global volumes that a camera heeds, be they URP's or
/// those of the built-in pipeline's Post Processing package.
void putVolumeSettings(Json& output, Conversion& conversion, const ProjectSettings& settings, const Node& camera);

}  // namespace wavereel::importing
