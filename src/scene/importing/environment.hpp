#pragma once

#include "scene/importing/conversion.hpp"

namespace wavereel::importing {

/// Gives the document its `background`, `ambient`, `reflections`, `probes` and `fog`. `camera` may be null.
void putEnvironment(Json& document, Conversion& conversion, const ProjectSettings& settings, const Node* camera);

}  // namespace wavereel::importing
