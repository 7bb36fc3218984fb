#pragma once

#include "scene/importing/conversion.hpp"

namespace wavereel::importing {

/// The map `particles`, for the systems that play by themselves in the layers whose bits are set. Each has its
/// GameObject for a parent.
Json emittersOf(Conversion& conversion, int64_t layerBits = -1);

}  // namespace wavereel::importing
