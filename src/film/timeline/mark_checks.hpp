#pragma once

#include "core/error.hpp"
#include "scene/description/scene.hpp"

namespace wavereel {

/// Reports each overlay that points at what its scene lacks, or that needs a scene and is a film's own.
void checkMarks(const Scene& scene, Diagnostics& diagnostics);

}  // namespace wavereel
