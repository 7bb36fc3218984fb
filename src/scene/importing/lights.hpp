#pragma once

#include "scene/importing/conversion.hpp"

namespace wavereel::importing {

/// The scene's map `lights`. Past its limits, the weakest lights lose their shadows or are left out, with a warning.
Json lightsOf(Conversion& conversion, const ProjectSettings& settings);

}  // namespace wavereel::importing
