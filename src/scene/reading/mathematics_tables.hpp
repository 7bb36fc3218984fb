#pragma once

#include "scene/description/scene.hpp"
#include "scene/reading/table.hpp"

namespace wavereel {

/// When an overlay shows, with a guess at an end that is open. A film's length is not known yet, nor how far a shot
/// runs.
Period expectedPeriod(const Period& period, const Scene& scene);

/// A `finish` step of the scene's. It gives each formula and plot its `expected` period.
void linkMathematics(Reader& reader, const Json& value, Scene& scene);

}  // namespace wavereel
