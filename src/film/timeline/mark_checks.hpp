#pragma once

#include "core/error.hpp"
#include "scene/description/scene.hpp"

namespace wavereel {

/// Reports each mark and magnifier that names what its scene lacks, or that needs a scene and is a film's own.
void checkMarks(const Scene& scene, Diagnostics& diagnostics);

}  // namespace wavereel
